CREATE TABLE written (`ID` INT, `ÜBER` INT, `ΟΔΟΣ` INT, `Box` STRUCT<old: INT, `AÑO`: INT>, list ARRAY<STRUCT<old: INT, kept: STRING>>) USING parquet;
INSERT INTO written VALUES (1, 2, 3, struct(4, 5), array(struct(6, 'x'), NULL)), (7, NULL, NULL, NULL, array());
CREATE TABLE t (id INT, `über` INT, `οδος` INT, box STRUCT<`año`: INT, added: INT>, list ARRAY<STRUCT<added: INT, kept: STRING>>) USING parquet LOCATION 'written';
CREATE TABLE disjoint (box STRUCT<added: INT>) USING parquet LOCATION 'written';
-- route: native
SELECT id, `über`, box, list FROM t;
-- route: native
SELECT `οδος` FROM t;
-- route: native
SELECT box FROM disjoint;
SET spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing=true;
-- route: native
SELECT box FROM disjoint;
SET spark.sql.caseSensitive=true;
-- route: native
SELECT * FROM t;
CREATE TABLE twins USING parquet AS SELECT 1 AS a, 2 AS A;
SET spark.sql.caseSensitive=false;
CREATE TABLE ambiguous (a INT) USING parquet LOCATION 'twins';
-- route: native, fails: FAILED_READ_FILE
SELECT a FROM ambiguous;
