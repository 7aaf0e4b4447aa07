CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (1, array(3, NULL, -1, 3, NULL), array(0D, double('NaN'), -0D, NULL, double('-Infinity'), 0D), array('b', 'é', NULL, '', 'longer than twelve bytes'),
   array(struct(2, 'x'), NULL, struct(NULL, 'y'), struct(2, NULL)), array(array(1, 2), array(), array(NULL), NULL, array(1)), 'a,b'),
  (2, array(), array(-0D, 0D), array(NULL), array(), array(), ''),
  (3, NULL, array(1D), NULL, NULL, NULL, NULL),
  (4, sequence(100000, 1, -1), NULL, array('a'), array(), array(), 'c') AS t(id, i, d, s, st, aa, csv);

-- Equal elements, such as the two zeros, keep their order.
-- route: native
SELECT array_sort(i), array_sort(d), array_sort(s), array_sort(st), array_sort(aa), array_sort(split(csv, ',')), array_sort(array(NULL, NULL, id)) FROM t;
-- route: native
SELECT array_sort(d, (a, b) -> CASE WHEN a <=> b THEN 0 WHEN a IS NULL THEN -1 WHEN b IS NULL THEN 1 WHEN a > b THEN -5 ELSE 5 END),
  array_sort(split(csv, ','), (a, b) -> CASE WHEN a < b THEN 1 WHEN a > b THEN -1 ELSE 0 END)
FROM t;
-- A null ties with every element here, so the result depends on Java's sort.
-- route: dispatched(nulls first or last)
SELECT array_sort(i, (a, b) -> CASE WHEN a < b THEN -1 WHEN a > b THEN 1 ELSE 0 END) FROM t;
-- route: dispatched(more than sort whole elements)
SELECT array_sort(split(csv, ','), (a, b) -> length(a) - length(b)) FROM t;
-- route: dispatched(more than sort whole elements)
SELECT array_sort(split(csv, ','), (a, b) -> if(a < b, -1, 1)) FROM t;

-- route: native
SELECT arrays_zip(i), arrays_zip(i, d, s), arrays_zip(st, aa, array(1, 2)), arrays_zip(s, split(csv, ',')), arrays_zip(transform(i, x -> x + 1), st.col1) FROM t;
-- route: native
SELECT id, z.d, z.s FROM t LATERAL VIEW explode(arrays_zip(d, s)) AS z;
-- route: dispatched(after one that may be null)
SELECT arrays_zip(i, array(1 DIV (id - 3))) FROM t;
