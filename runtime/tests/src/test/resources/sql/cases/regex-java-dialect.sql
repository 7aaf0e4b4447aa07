-- Regular expressions follow the Java dialect: look-around, back references, ASCII-only classes and end of line before a final newline.
CREATE TABLE t (id INT, s STRING) USING parquet;
INSERT INTO t VALUES (1, 'balloon 42kg'), (2, 'order 77\n'), (3, '٤٢ é'), (4, 'a\u000Bb'), (5, ''), (6, NULL);
-- route: accelerated
SELECT id, s RLIKE '([a-z])\\1' AS doubled, s RLIKE '\\d+(?=kg)' AS weight, s RLIKE '(?<!o)n' AS lone FROM t;
-- route: accelerated
SELECT id, s RLIKE '\\d$' AS ends_in_digit, s RLIKE '\\d' AS digit, s RLIKE '\\w' AS word, s RLIKE '\\s' AS blank FROM t;
-- route: accelerated
SELECT id, regexp_replace(s, '([a-z]+) (\\d+)', '$2\\$$1') AS swapped, regexp_replace(s, 'z*', '-') AS gaps FROM t;
-- route: accelerated
SELECT id, regexp_extract(s, '(\\d+)(kg)?', 2) AS unit, split(s, '') AS chars, split(s, '(?<=l)', 3) AS parts FROM t;
