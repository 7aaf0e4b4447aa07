-- Struct fields are matched by name, and a struct whose requested fields are all absent from the file is null only where it was null.
CREATE TABLE written (id INT, s STRUCT<old: INT, kept: STRING>, a ARRAY<STRUCT<old: INT, kept: STRING>>) USING parquet;
INSERT INTO written VALUES (1, struct(5, 'x'), array(struct(6, 'y'), NULL)), (2, NULL, NULL), (3, struct(NULL, NULL), array());
CREATE TABLE reread (id INT, s STRUCT<kept: STRING, added: INT>, a ARRAY<STRUCT<added: INT, kept: STRING>>) USING parquet LOCATION 'written';
CREATE TABLE disjoint (id INT, s STRUCT<added: INT>) USING parquet LOCATION 'written';
-- route: accelerated
SELECT * FROM reread;
-- route: accelerated
SELECT id, s.added AS one, a.added AS many FROM reread;
-- route: accelerated
SELECT id, s, s IS NULL AS absent FROM disjoint;
SET spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing=true;
-- route: accelerated
SELECT id, s, s IS NULL AS absent FROM disjoint;
