-- An outer join whose extra condition is just a nullable boolean column pads the rows that fail it exactly once.
CREATE TABLE item (k INT, name STRING) USING parquet;
INSERT INTO item VALUES (1, 'nail'), (2, 'bolt'), (3, 'tack'), (NULL, 'glue');
CREATE TABLE offer (k INT, live BOOLEAN, price INT) USING parquet;
INSERT INTO offer VALUES (1, true, 5), (1, false, 6), (2, NULL, 7), (2, false, 8), (NULL, true, 9), (7, true, 4);
-- route: native
SELECT /*+ SHUFFLE_HASH(i) */ name, price FROM item i RIGHT JOIN offer o ON i.k = o.k AND live;
-- route: native
SELECT /*+ MERGE(i) */ name, price FROM item i FULL JOIN offer o ON i.k = o.k AND live;
-- route: native
SELECT /*+ SHUFFLE_HASH(o) */ name, price FROM item i FULL JOIN offer o ON i.k <=> o.k AND live;
-- route: native
SELECT /*+ BROADCAST(i) */ name, price FROM offer o LEFT JOIN item i ON i.k = o.k AND live;
