CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (NULL), (''), ('a'), ('aba'), ('abba'), ('a%b'), ('a_b'), ('a\\b'), ('a\nb'), ('a😀b'), ('AÑB'), ('special requests'),
  ('no special packages, only requests here'), ('requests that are special'), (CAST(X'61E962' AS STRING)) AS t(s);
-- route: native
SELECT s, s LIKE '%special%requests%', s LIKE 'ab%ba', s LIKE 'a%b%a', s LIKE '%b%a', s LIKE '%%', s LIKE 'a_b', s LIKE '%_b_',
  s LIKE '_%_%_', s LIKE 'a\\%b', s LIKE 'a\\_%', s LIKE '%\\\\%', s LIKE 'a#%%' ESCAPE '#', s LIKE 'a\\_' ESCAPE '#',
  s LIKE 'a%%b' ESCAPE '%', s LIKE '%a%\uFFFD%', s NOT LIKE '%e_u%s', s LIKE '_😀_', s ILIKE 'añ_' FROM t;
-- route: native
SELECT s, s LIKE ALL ('a_%', '%b%a%'), s LIKE ANY ('_', '%s%t_'), s NOT LIKE ALL ('_', 'a_b'), s NOT LIKE ANY ('a_%', '%_b'),
  s LIKE ALL ('a_%', CAST(NULL AS STRING)), s LIKE ANY ('a_b', CAST(NULL AS STRING)) FROM t;
-- route: dispatched(pattern)
SELECT s, 'a%b' LIKE replace(s, '\\') FROM t;
