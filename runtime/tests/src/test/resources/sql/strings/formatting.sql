CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (true, 0Y, 0S, 0, 0L, 0F, -0.0D, ''), (false, -128Y, -1S, -1234567, -9223372036854775808L, 0.1F, 2.675D, 'a🦀é'),
  (true, 127Y, 1000S, 2147483647, 100000L, float('NaN'), double('-Infinity'), CAST(X'61FF' AS STRING)),
  (true, 1Y, 1S, -5, 5L, 3.4E38F, 1.7976931348623157E308D, repeat('x', 1000000)), (true, 1Y, 1S, 1, 1L, -999.9995F, 4.9E-324D, '%s'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) AS t(b, y, h, i, l, f, d, s);

-- route: native
SELECT format_string('%s|%s|%s|%s|%s|%s|%s|%s', b, y, h, i, l, f, d, s), format_string('%6s|%-6s|%2s|100%%é', s, s, b), printf('none', i) FROM t;
-- route: native
SELECT format_string('%d|%5d|%-5d|%05d|%,d|%,015d|%,-15d|', y, h, i, i, l, i, i), format_string('%x|%X|%08x|%-20X|', y, h, i, l) FROM t;
-- route: native
SELECT format_string('%f|%.0f|%.2f|%,.3f|%012.1f|%-12.4f|%,020.2f|%.30f', f, d, d, f, d, f, f, d) FROM t;

-- Java rounds a double's shortest text, so ties and long fractions both matter.
CREATE TABLE doubles USING parquet AS
SELECT (id - 2000) * 5 / pow(10, id % 9) AS tie, sinh(id % 90 - 45) / (id + 1) AS any, 5 * pow(10, id % 60 - 30) AS five FROM range(4000);
-- route: native
SELECT format_string('%.0f %.1f %.2f %.3f %f %.7f %.2f', tie, tie, tie, tie, tie, tie, float(tie)),
  format_string('%.0f %,.2f %.12f %.16f %.25f', any, any, any, any, any), format_string('%.0f %.1f %.4f %f %.9f %.22f', five, five, five, five, five, five)
FROM doubles;

-- route: dispatched(the format has more)
SELECT format_string('%e %.2s %+d', d, s, i) FROM t;
-- route: dispatched(does not fit), fails: IllegalFormatConversionException
SELECT format_string('%d', d) FROM t;
-- route: dispatched(does not fit), fails: MissingFormatArgumentException
SELECT format_string('%s %s', d) FROM t;

CREATE TABLE numbers USING parquet AS SELECT * FROM
  VALUES (''), (' '), ('0'), ('-0'), ('-'), (' 101 '), ('\t1'), ('-Zz'), ('12g4'), ('+1'), ('7fffffffffffffff'), ('-8000000000000000'), ('ffffffffffffffff'),
    ('10000000000000000'), ('18446744073709551615'), ('-18446744073709551616'), (repeat('0', 100000) || '1'), ('１'), (NULL) AS texts(n),
  VALUES (1), (2), (10), (16), (36), (37), (-10), (NULL) AS sources(a),
  VALUES (-2147483648), (-36), (-10), (-2), (0), (2), (16), (37) AS targets(b);
-- route: native
SELECT n, a, b, conv(n, a, b) FROM numbers WHERE length(n) < 10;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT conv(n, 16, 10) FROM numbers WHERE n = '10000000000000000';
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT n, a, b, conv(n, a, b) FROM numbers WHERE length(n) < 100 OR a = 2 AND b = 2;
