CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (1234.5, '12', 'a:1,b:2', 'https://example.org/p?q=1', '{"a": 1}'), (NULL, NULL, NULL, NULL, NULL) AS t(n, digits, pairs, url, j);
-- route: dispatched(formatters)
SELECT format_string('%1$s!', digits), format_number(n, 2) FROM t;
-- route: dispatched(number formats)
SELECT to_number(digits, '99'), try_to_number(digits, '9'), to_char(n, '9999.9') FROM t;
-- route: dispatched(no native version of it)
SELECT str_to_map(pairs), sentences(url) FROM t;
