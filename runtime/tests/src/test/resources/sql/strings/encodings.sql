CREATE TABLE t USING parquet AS SELECT s, CAST(s AS BINARY) b FROM VALUES
  (NULL), (''), ('abc'), ('4a6B'), ('F'), ('0g'), ('a b+c~*é😀'), ('%41%c3%A9%ff+x%ED%A0%80'), ('%'), ('%4'), ('%+1%-0%٤Ａ'),
  ('%-1'), ('%zz'), (repeat('0123456789', 12)), (repeat('x', 57)), (CAST(X'61E962' AS STRING)) AS t(s);
-- route: native
SELECT s, hex(s), hex(b), unhex(s), base64(b), unbase64(base64(b)), url_encode(s), try_url_decode(s), encode(s, 'utf-8'),
  decode(b, 'ISO-8859-1'), md5(b), sha1(b), crc32(b), sha2(b, 0), sha2(b, 224), sha2(b, 384), sha2(b, 512), sha2(b, length(s))
FROM t;
-- route: native, fails: CANNOT_DECODE_URL
SELECT url_decode(s) FROM t;
-- route: native, fails: CONVERSION_INVALID_INPUT
SELECT to_binary(s, 'hex') FROM t;
-- route: native, fails: CONVERSION_INVALID_INPUT
SELECT to_binary(s, 'base64') FROM t;
-- route: native, fails: MALFORMED_CHARACTER_CODING
SELECT encode(s, 'ISO-8859-1') FROM t;
-- route: native, fails: MALFORMED_CHARACTER_CODING
SELECT decode(b, 'UTF-8') FROM t;
-- route: native, fails: MALFORMED_CHARACTER_CODING
SELECT decode(b, 'US-ASCII') FROM t;
-- route: dispatched(charset)
SELECT encode(s, 'UTF-16') FROM t;

CREATE TABLE loose USING parquet AS SELECT * FROM VALUES
  ('YQ'), ('YQ=='), ('YWI'), ('YWI='), ('Y W\nJ j'), ('Y\u2003Q=='), ('YWI== !'), ('é!'), ('YR') AS t(s);
-- route: native
SELECT s, unbase64(s), encode(replace(s, '\u2003'), 'ISO-8859-1') FROM loose;
-- route: native
SELECT s, to_binary(s, 'base64') FROM loose WHERE NOT endswith(s, '!');
SET spark.sql.chunkBase64String.enabled=false;
-- route: native
SELECT base64(b) FROM t;
