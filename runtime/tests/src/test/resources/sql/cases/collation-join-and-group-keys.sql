-- Joins, grouping, sorting and comparisons on collated strings follow the collation, not the bytes.
CREATE TABLE city (id INT, name STRING) USING parquet;
INSERT INTO city VALUES (1, 'Oslo'), (2, 'OSLO'), (3, 'lima'), (4, 'Quito  '), (5, NULL), (6, 'Bogotá');
CREATE TABLE visit (name STRING, nights INT) USING parquet;
INSERT INTO visit VALUES ('oslo', 2), ('Lima', 5), ('Quito', 1), ('BOGOTA', 4);
-- route: spark(UTF8_LCASE)
SELECT /*+ BROADCAST(v) */ c.id, v.nights FROM city c JOIN visit v ON collate(c.name, 'UTF8_LCASE') = collate(v.name, 'UTF8_LCASE');
-- route: spark(UNICODE_CI_AI)
SELECT /*+ MERGE(v) */ c.id, v.nights FROM city c LEFT JOIN visit v ON collate(c.name, 'UNICODE_CI_AI') = collate(v.name, 'UNICODE_CI_AI');
-- route: spark(UTF8_LCASE)
SELECT min(id) AS first_id, count(*) AS n FROM city GROUP BY collate(name, 'UTF8_LCASE');
-- route: spark(UTF8_LCASE)
SELECT id FROM city ORDER BY collate(name, 'UTF8_LCASE'), id;
-- spark: 4.1-
-- route: accelerated
SELECT id, collate(name, 'UTF8_BINARY_RTRIM') = 'Quito' AS eq, array_contains(array(collate(name, 'UTF8_LCASE')), 'oslo') AS has FROM city;
