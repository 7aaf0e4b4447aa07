-- A column added later reads as its default in older files, while a null stored in newer files stays null.
CREATE TABLE t (id INT) USING parquet;
INSERT INTO t VALUES (1), (2);
ALTER TABLE t ADD COLUMNS (state STRING DEFAULT 'new', fee DECIMAL(5, 2) DEFAULT 1.50, since DATE DEFAULT DATE '2001-02-03', note STRING);
INSERT INTO t VALUES (3, NULL, NULL, NULL, 'x'), (4, 'done', 9, DATE '2020-01-01', NULL);
-- route: native
SELECT * FROM t;
-- route: native
SELECT id FROM t WHERE state = 'new' AND note IS NULL;
-- route: native
SELECT count(state) AS n, sum(fee) AS fees FROM t;
