-- NOT IN is unknown as soon as a null is involved, unless the subquery is empty, while NOT EXISTS ignores nulls.
CREATE TABLE guest (id INT, seat INT) USING parquet;
INSERT INTO guest VALUES (1, 10), (2, 20), (NULL, 30), (4, NULL);
CREATE TABLE banned (id INT, seat INT) USING parquet;
INSERT INTO banned VALUES (2, 20), (NULL, 10), (8, 80);
-- route: native
SELECT id, seat FROM guest WHERE id NOT IN (SELECT id FROM banned);
-- route: native
SELECT id, seat FROM guest WHERE id NOT IN (SELECT id FROM banned WHERE seat > 10);
-- route: native
SELECT id, seat FROM guest WHERE id NOT IN (SELECT id FROM banned WHERE seat > 500);
-- route: native
SELECT id, seat FROM guest g WHERE NOT EXISTS (SELECT 1 FROM banned b WHERE b.id = g.id);
-- route: native
SELECT id, seat FROM guest WHERE (id, seat) NOT IN (SELECT id, seat FROM banned);
