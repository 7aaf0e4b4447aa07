CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (NULL), (''), ('balloon 42kg'), ('order 77\n'), ('order 77\r\n'), ('7\r'), ('77\u2028'), ('7\n\n'), ('٤٢ é😀 K\u212A'), ('a\u000Bb'),
  ('a1b2,x-y,,z '), ('user.name@example.org'), (',a,'), (CAST(X'61EDA08062E937' AS STRING)) AS t(s);
-- route: native
SELECT s, s RLIKE '\\d$', s RLIKE '\\r$', s RLIKE '^$', s RLIKE '\\d\\z', s RLIKE '\\s', s RLIKE '^\\w+ \\d{2,}', s RLIKE '^.*$',
  s RLIKE '(?s)^.*\\z', s RLIKE '(?i)[k-m]{2}', s RLIKE '(?i) K[^k]', s RLIKE 'é.\\x20', s RLIKE 'a\\Wb', s RLIKE '[^\\s\\S]',
  s RLIKE '\\p{Punct}\\P{Alpha}', s RLIKE '', s RLIKE '😀+', regexp_instr(s, 'K|\\d+$'), regexp_instr(s, '$') FROM t;
-- route: native
SELECT s, regexp_extract(s, '(\\d+)(kg)?', 2), regexp_extract(s, '(\\d+$)'), regexp_extract(s, '([\\w.-]+)@(.+?)\\.', 2),
  regexp_extract(s, '\\w*1|\\w*2', 0), regexp_extract(s, '(.*?)(,|$)', 2), regexp_extract(s, 'z*', 0),
  regexp_extract_all(s, '([a-z])(\\d)?', 2), regexp_extract_all(s, '\\S+', 0),
  regexp_replace(s, '([a-z]+) (\\d+)', '$2\\$$1'), regexp_replace(s, '^\\s+|\\s+$', ''), regexp_replace(s, '\\s$', '<$0>'),
  regexp_replace(s, '[^a-z]', '😀'), regexp_replace(s, '(?:l|o)+', '\\\\'), regexp_replace(s, '^.', '_'),
  split(s, ','), split(s, '[,\\s]+', 2), split(s, ',', 0), split(s, '\\d$'), split(s, ',', 1) FROM t;
-- spark: 4.1-
-- route: native
SELECT s, split(s, ''), split(s, '', 3), split(s, '', 100) FROM t WHERE is_valid_utf8(s);
-- spark: 4.0
-- route: dispatched(split)
SELECT s, split(s, ''), split(s, '', 3) FROM t WHERE is_valid_utf8(s);
-- route: accelerated
SELECT s, regexp_count(s, '\\d'), regexp_substr(s, '\\d+') FROM t;
-- route: dispatched(subset)
SELECT s RLIKE '([a-z])\\1', s RLIKE '\\d+(?=kg)', s RLIKE '\\bé', s RLIKE '$\\n', s RLIKE '(a*)*', s RLIKE 'l++o' FROM t;
-- route: dispatched(empty string)
SELECT regexp_replace(s, 'z*', '-'), split(s, ',?'), regexp_extract_all(s, '(\\d*)') FROM t;
-- route: dispatched(repetition)
SELECT regexp_extract(s, '(?:(l)|o)+') FROM t;
-- route: dispatched(position 1)
SELECT regexp_replace(s, '^.', '', 3) FROM t;
-- route: dispatched(index), fails: INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX
SELECT regexp_extract(s, 'a', 1) FROM t;
-- The largest patterns that pass still compile.
-- route: native
SELECT s RLIKE '[^é中]{1300}', s RLIKE 'a{3990}' FROM t;
-- route: dispatched(subset)
SELECT s RLIKE '(a{100}){100}' FROM t;
