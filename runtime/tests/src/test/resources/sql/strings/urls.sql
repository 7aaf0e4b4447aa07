-- matrix: spark.halley.batchSize=100,8192
-- Plain URLs are read natively, and Spark's code reads the odd ones among them.
CREATE TABLE t USING parquet AS SELECT concat(h, p, q) AS u FROM
  VALUES (''), ('https://example.org'), ('s3a+x.y://Bucket-1'), ('http://user:p%20w@a.b.example.org:8080'), ('http://@h:'), ('ftp://10.0.0.1'),
    ('http://1.2.3.256'), ('http://01.2.3.4'), ('http://1.2.3'), ('http://123'), ('http://a.1b'), ('http://1a.b'), ('http://a_b.org'), ('http://-a.org'), ('http://a-.org'),
    ('http://a..b'), ('http://a.b.'), ('http://a@b@c'), ('http://h:x'), ('http://h:99999999999'), ('http://[::1]:80'), ('http://u[@h'), ('http://'), ('file:'), ('//h'),
    ('1http://h'), ('://h'), ('mailto:a@b'), ('example.org'), ('example.org:80'), ('http://é.org') AS hosts(h),
  VALUES (''), ('/'), ('//a'), ("/a/b;c=d:e@f,(g)!~*'$+&.html"), ('/a%2Fb'), ('/a%2'), ('/a b'), ('/a[0]'), ('/é'), ('/a|b') AS paths(p),
  VALUES (''), ('?'), ('?k=1'), ('?kk=1&k=a%20value+that+is+long&k=3'), ('?x=k=1&&k=#k=2'), ('?k'), ('?a[]=1&k=a=b?c/d#[f]'), ('#'), ('#f?k=1'), ('?k=1#a#b'),
    ('?k=%'), ('?k="') AS queries(q)
  UNION ALL VALUES (NULL), (CAST(X'2FFF' AS STRING)), ('http://h/' || repeat('a', 40000) || '?k=1'), ('http://h?k=1#' || repeat('a', 1000000)),
    ('http://' || repeat('a', 600) || '/p'), (repeat('a', 70) || '://h');

-- route: native
SELECT u, try_parse_url(u, 'PROTOCOL'), try_parse_url(u, 'AUTHORITY'), try_parse_url(u, 'USERINFO'), try_parse_url(u, 'HOST'),
  try_parse_url(u, 'PATH'), try_parse_url(u, 'FILE'), try_parse_url(u, 'QUERY'), try_parse_url(u, 'REF'), try_parse_url(u, 'host'),
  try_parse_url(u, 'QUERY', 'k'), try_parse_url(u, 'QUERY', 'kk'), try_parse_url(u, 'HOST', 'k')
FROM t;

-- route: native
SELECT parse_url(u, 'HOST'), parse_url(u, 'QUERY', 'k') FROM t WHERE u LIKE 'http://a\_b.org/?k=1';
-- route: native, fails: INVALID_URL
SELECT try_parse_url(u, 'HOST'), parse_url(u, 'HOST') FROM t WHERE u = 'https://example.org/a b';
-- route: dispatched(regular expression)
SELECT try_parse_url(u, 'QUERY', 'k.') FROM t;
-- route: dispatched(constant)
SELECT try_parse_url(u, if(length(u) > 20, 'HOST', 'PATH')) FROM t;
-- route: dispatched(nondeterministic)
SELECT try_parse_url(if(rand(1) < 0.5, u, 'http://h'), 'HOST') FROM t;

SET spark.sql.ansi.enabled=false;
-- route: native
SELECT parse_url(u, 'HOST') AS host, count(parse_url(u, 'QUERY', 'k')), max(parse_url(u, 'PATH')) FROM t GROUP BY host;
