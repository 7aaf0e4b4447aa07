-- Cutting, padding and searching, over empty, long, multi-byte and invalid strings and extreme positions.
CREATE TABLE texts USING parquet AS SELECT * FROM VALUES
  (NULL), (''), (' '), ('a'), ('aaaa'), ('garden'), ('  añejo😀 añejo  '), ('www.apache.spark.org'),
  ('a,b,,ab,é'), ('xxa long value that is not inline xx'), (CAST(X'61E9626380FF61' AS STRING)) AS t(s);
CREATE TABLE numbers USING parquet AS SELECT * FROM VALUES
  (NULL), (-2147483647), (-8), (-2), (-1), (0), (1), (2), (3), (14), (2147483647) AS t(n);
CREATE TABLE needles USING parquet AS SELECT * FROM VALUES
  (NULL), (''), ('a'), ('aa'), ('.'), ('x a'), ('é'), ('o😀 '), (CAST(X'80' AS STRING)) AS t(w);
CREATE TABLE spans USING parquet AS SELECT s, CAST(s AS BINARY) b, p.n p, l.n l FROM texts, numbers p, numbers l;
CREATE TABLE pairs USING parquet AS
SELECT s, w, n, CAST(s AS BINARY) b, CAST(w AS BINARY) bw, n % 20 k FROM texts, needles, numbers;
CREATE TABLE lowest USING parquet AS SELECT s, CAST(s AS BINARY) b, -2147483648 n FROM texts;

-- route: native
SELECT s, p, l, substring(s, p, l), substring(s, p), substring(s, 2, 13), substring('constant text, long', p, l),
  left(s, l), right(s, l), substring(b, p, l), overlay(b, X'0001', p, l), overlay(s, 'é-', p, l), overlay(s PLACING '' FROM p) FROM spans;
-- route: native
SELECT s, substring(s, n, 2147483647), substring(b, n, 3), substring(s, 1, n), locate('a', s, n) FROM lowest;
-- route: native
SELECT s, w, n, trim(s), ltrim(s), rtrim(s), btrim(s, w), trim(LEADING w FROM s), trim(TRAILING w FROM s),
  substring_index(s, w, n), instr(s, w), locate(w, s, n), position(w IN s), find_in_set(w, s),
  levenshtein(s, w), levenshtein(s, w, n), replace(s, w, '<é>'), replace(s, w), translate(s, w, 'ß\u0000'),
  translate(s, 'aña', w) FROM pairs;
-- route: native
SELECT s, w, k, lpad(s, k, w), rpad(s, k, w), lpad(s, k), rpad(s, 15), lpad(b, k, bw), rpad(b, k, bw), lpad(b, k),
  repeat(s, k), space(k), concat(s, w, '!'), s || w, concat(b, bw), concat_ws(w, s, string(NULL), 'z', s), concat_ws('-'),
  concat_ws(w, split(s, ','), split(w, '')) FROM pairs;
-- route: native
SELECT s, w, startswith(s, w), endswith(s, w), contains(s, w), startswith(b, bw), endswith(b, bw), contains(b, bw),
  startswith(s, 'ga'), startswith(s, 'www.apa'), endswith(s, 'xx'), contains(s, 'a'), contains(s, 'inline'),
  contains('a.b', w) FROM pairs;
-- route: accelerated
SELECT s, w, n, split_part(s, w, n) FROM pairs WHERE n <> 0;
-- route: dispatched(all arrays)
SELECT concat_ws(w, s, split(s, ',')) FROM pairs;

SET spark.sql.ansi.enabled=false;
-- route: native
SELECT n, elt(n, s, w, 'third'), elt(n, b, bw) FROM pairs;
SET spark.sql.ansi.enabled=true;
-- route: native, fails: INVALID_ARRAY_INDEX
SELECT elt(n, s, w) FROM pairs;
-- Arguments that Spark skips raise no error.
-- route: native
SELECT elt(n, 'a', validate_utf8(w)), locate(validate_utf8(s), w, CAST(NULL AS INT)) FROM pairs WHERE n = 1 OR n IS NULL;
-- route: native
SELECT concat(s, validate_utf8(w)), trim(BOTH validate_utf8(reverse(w)) FROM s) FROM pairs WHERE s IS NULL OR w = 'a';

-- A last character that is cut short, in the functions in which Spark stops at the end.
CREATE TABLE cut USING parquet AS SELECT string(b) s, string(w) w
FROM VALUES (X'61F09F'), (X'F09F61E9'), (X'6161C3') AS t(b), VALUES (X'F09F'), (X'61C3'), (X'E9') AS u(w);
-- route: native
SELECT s, w, length(s), reverse(s), substring(s, 2), trim(LEADING w FROM s), trim(TRAILING w FROM s), btrim(s, w), instr(s, w),
  upper(s), rpad(s, 5, '.') FROM cut;
-- Here Spark reads past the end. A binary's part is a fresh copy, so it finds zeros there.
CREATE TABLE cuts USING parquet AS SELECT b, n, k
FROM VALUES (X'61F09F9880'), (X'E78C9961'), (NULL) AS t(b), VALUES (1), (2), (3), (4) AS u(n), VALUES (1), (2), (9) AS v(k);
-- route: native
SELECT b, n, k, left(s, k), right(s, k), substring(s, k, 1), substring(s, k), lpad(s, k, '.'), rpad(s, k, ''),
  overlay(s, '-', k), rpad('', k, s)
FROM (SELECT *, string(substring(b, 1, n)) s FROM cuts);
