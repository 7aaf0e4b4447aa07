-- File columns match the table's columns regardless of case, for non-ASCII letters and nested fields too, unless case sensitivity is on.
CREATE TABLE written (`ID` INT, `GRÖSSE` INT, `Цена` INT, `Box` STRUCT<`AÑO`: INT>) USING parquet;
INSERT INTO written VALUES (1, 38, 500, struct(1999)), (2, 44, NULL, NULL);
CREATE TABLE reread (id INT, `grösse` INT, `цена` INT, box STRUCT<`año`: INT>) USING parquet LOCATION 'written';
-- route: accelerated
SELECT * FROM reread;
-- route: accelerated
SELECT id FROM reread WHERE `grösse` > 40 OR box.`año` = 1999;
SET spark.sql.caseSensitive=true;
-- route: accelerated
SELECT * FROM reread;
