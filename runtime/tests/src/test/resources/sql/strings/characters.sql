CREATE TABLE t USING parquet AS SELECT s, CAST(s AS BINARY) b FROM VALUES
  (NULL), (''), ('a'), ('sPark  sql-it\'s'), ('Ashcraft'), ('Pfister 2x'), ('straße ǆ ǅ ŉ ﬁn İı'), ('ΟΔΟΣ Σ ΑΣ.Α Α.Σ.'),
  ('😀𐐀𐐨é'), ('79927398713'), ('79927398714'), ('٤٢'), (CAST(X'61E9626380FF61' AS STRING)),
  (CAST(X'EDA08041EDA04141' AS STRING)), (CAST(X'F09F4141C0AF' AS STRING)) AS t(s);
-- route: native
SELECT s, upper(s), lower(s), initcap(s), length(s), length(b), octet_length(s), bit_length(s), bit_length(b), ascii(s),
  reverse(s), soundex(s), luhn_check(s), mask(s), mask(s, 'É', NULL, '#', '*'), mask(s, '😀'),
  is_valid_utf8(s), make_valid_utf8(s), try_validate_utf8(s) FROM t;
-- spark: 4.1-
-- route: native
SELECT s, quote(s) FROM t;
-- route: native, fails: INVALID_UTF8_STRING
SELECT validate_utf8(s) FROM t;

CREATE TABLE codes USING parquet AS SELECT * FROM VALUES (NULL), (-1L), (0L), (65L), (233L), (256L), (321L) AS t(n);
-- route: native
SELECT n, chr(n), hex(n) FROM codes;

-- The blocks that hold letters with case. Each character: alone, in a word and around a sigma.
CREATE TABLE unicode USING parquet AS
SELECT array_join(collect_list(concat(c, c, ' ', c, 'Σ aΣ', c, ' a', c, 'Σ aΣ', c, 'a')), ' ') s, array_join(collect_list(c), '') plain
FROM (SELECT id, decode(unhex(lpad(hex(id), 8, '0')), 'UTF-32') c FROM range(131072) 
  WHERE id < 12544 OR id DIV 2048 IN (20, 21, 31, 32, 33, 35, 45, 61))
GROUP BY id DIV 512;
-- route: native
SELECT upper(s), lower(s), initcap(s), mask(plain) FROM unicode;

CREATE TABLE fixed (c CHAR(5), v VARCHAR(5)) USING parquet;
INSERT INTO fixed VALUES ('é', 'é'), ('abcde  ', 'ab     '), (NULL, NULL), ('', '');
-- route: native
SELECT c, length(c), v, c = 'é' FROM fixed;
SET spark.sql.preserveCharVarcharTypeInfo=true;
CREATE TABLE loose USING parquet AS SELECT * FROM VALUES ('é'), ('abc    '), (NULL) AS t(s);
-- route: accelerated
SELECT CAST(s AS CHAR(4)), CAST(s AS VARCHAR(4)) FROM loose;
SET spark.sql.preserveCharVarcharTypeInfo=false;

-- route: dispatched(UTF8_BINARY)
SELECT upper(s COLLATE UTF8_LCASE) FROM t;
SET spark.sql.icu.caseMappings.enabled=false;
-- route: dispatched(ICU)
SELECT upper(s), lower(s), initcap(s) FROM t;
