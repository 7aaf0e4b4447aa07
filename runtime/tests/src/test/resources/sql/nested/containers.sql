-- matrix: spark.sql.ansi.enabled=true,false
SET spark.halley.batchSize=3;
CREATE TABLE t (id INT, a ARRAY<INT>, b ARRAY<INT>, s ARRAY<STRING>, m MAP<STRING, DOUBLE>, r STRUCT<x: INT, y: ARRAY<STRUCT<p: STRING, q: INT>>>) USING parquet;
INSERT INTO t VALUES
  (1, array(3, 1, 3, 0), array(3, 9), array('b', NULL, 'a longer string than a view holds'), map('k', 1.5D, 'j', NULL), struct(1, array(struct('p', 1), NULL))),
  (2, array(NULL, 2, NULL), array(NULL), array(), map(), struct(NULL, array())),
  (3, array(), array(1), array(NULL), NULL, NULL),
  (4, NULL, array(), NULL, map('k', -0.0D), struct(4, NULL)),
  (5, array(7), NULL, array('k'), map('z', double('NaN')), struct(5, array(struct(NULL, 2))));

-- route: native
SELECT id, r.x, r.y.p, size(a), size(m), get(a, id - 2), try_element_at(a, -2), m['k'], element_at(m, get(s, 0)), map_keys(m), map_values(m), map_entries(m), map_contains_key(m, 'k'),
  array(id, r.x, 7), array(a, b), struct(id, s, 'c'), concat(a, b, array(id)), reverse(s), flatten(array(a, b)), slice(a, 2, 2), slice(a, -id, 1), array_join(s, '-'), array_join(s, ', ', '?'),
  array_contains(a, id), array_position(a, 3), array_remove(a, 3), array_min(a), array_max(s), array_max(map_values(m)), sort_array(a), sort_array(s, false),
  array_distinct(a), array_union(a, b), array_intersect(a, b), array_except(a, b), arrays_overlap(a, b), split_part(array_join(s, '-'), '-', 2)
FROM t;
-- route: native
SELECT id, transform(a, x -> x + id), transform(s, (x, i) -> struct(x, i)), filter(a, x -> x > 1), filter(a, (x, i) -> i % 2 = 0), exists(a, x -> x = 3), forall(a, x -> x > 0),
  transform(a, x -> filter(b, y -> y >= x)), array_compact(a)
FROM t;
-- The last element of the first row would divide by zero, but an earlier one decides.
-- route: native
SELECT id, exists(a, x -> 3 DIV x = 3), forall(a, x -> 3 DIV x = 1) FROM t;
-- route: dispatched(sentence rules)
SELECT id, transform(s, x -> sentences(x)) FROM t WHERE id = 3;
-- route: native, fails: INVALID_INDEX_OF_ZERO
SELECT element_at(a, id - 1) FROM t WHERE id = 1;
-- route: native, fails: INVALID_PARAMETER_VALUE.LENGTH
SELECT slice(a, 1, -id) FROM t;
SET spark.sql.ansi.enabled=true;
-- route: native, fails: INVALID_ARRAY_INDEX
SELECT a[1] FROM t;
-- route: native, fails: INVALID_ARRAY_INDEX_IN_ELEMENT_AT
SELECT element_at(a, 2) FROM t;

-- route: dispatched(only the replacement is nullable)
SELECT array_join(array('1'), ' ', s[0]) FROM t WHERE id = 1;

-- Spark skips the arguments after a null one. It takes the replacement of array_join first.
-- route: native
SELECT concat(a, array(int(1 DIV (id - 4)))), array_join(s, string(1 DIV (id - 3)), IF(id <> 3, '?', NULL)) FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT array_join(s, '-', string(1 DIV (id - 4))) FROM t;
