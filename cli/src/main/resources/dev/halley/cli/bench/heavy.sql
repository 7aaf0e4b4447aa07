-- Queries with large values, hot keys and wide rows. One statement a line.
-- EXECUTE IMMEDIATE spells out the long lists of columns and branches.
CREATE TABLE vectors USING parquet AS SELECT id, transform(sequence(1, 256), i -> double(id % 89 + i)) a, transform(sequence(1, 256), i -> double(id % 5 - i)) b FROM range(0, int(8192 * ${spark.bench.scale}), 1, 1)
CREATE TABLE series USING parquet AS SELECT sequence(id, id + 19999) a FROM range(0, int(1 * ${spark.bench.scale}), 1, 1)
CREATE TABLE followers USING parquet AS SELECT id, sequence(1L, if(id = 0, 30000, 4)) ids FROM range(0, 20000, 1, 1)
CREATE TABLE documents USING parquet AS SELECT id, to_json(map_from_entries(transform(sequence(0, 39), i -> struct('k' || i, 'v' || id % 999)))) body FROM range(0, int(100000 * ${spark.bench.scale}), 1, 2)
DECLARE text = ('CREATE TABLE wide USING parquet OPTIONS (parquet.enable.dictionary false) AS SELECT ' || concat_ws(', ', transform(sequence(0, 999), i -> 'int(id * 7 + ' || i || ') c' || i)) || ' FROM range(0, int(20000 * ${spark.bench.scale}), 1, 2)')
EXECUTE IMMEDIATE text
CREATE TABLE wide_and_short USING parquet AS SELECT /*+ COALESCE(1) */ * FROM wide WHERE c0 < 70
SET VAR text = 'CREATE VIEW branches AS SELECT CASE id % 40 ' || concat_ws(' ', transform(sequence(0, 39), i -> 'WHEN ' || i || ' THEN get_json_object(body, "$.k' || i || '")')) || ' END v FROM documents'
EXECUTE IMMEDIATE text
SET VAR text = replace(replace(text, 'VIEW branches', 'VIEW more_branches'), 'id % 40 ', 'id % 400 ' || concat_ws(' ', transform(sequence(40, 399), i -> 'WHEN ' || i || ' THEN get_json_object(body, "$.k' || i || '") ')))
EXECUTE IMMEDIATE text
-- dot-product
SELECT sum(array_min(transform(a, (x, i) -> x * b[i]))) FROM vectors
-- lambda-reads-its-own-array
SELECT sum(bigint(array_max(transform(a, x -> x / size(a))))) FROM series
-- nested-lambdas
SELECT sum(size(flatten(transform(a, x -> filter(b, y -> y > -x))))) FROM vectors WHERE id % 8 = 0
-- long-sequences
SELECT count(*), max(x) FROM (SELECT explode(sequence(id, id + 20000)) x FROM range(0, int(8192 * ${spark.bench.scale}), 1, 1))
-- repeated-elements
SELECT sum(array_max(array_repeat(id, 20000))) FROM range(0, int(8192 * ${spark.bench.scale}), 1, 1)
-- explode-keeps-its-array
SELECT sum(x + size(a) + a[0]) FROM series LATERAL VIEW explode(a) AS x
-- join-repeats-an-array
SELECT sum(ids[int(r.id % 4)]) FROM range(0, int(100000 * ${spark.bench.scale}), 1, 2) r JOIN followers f ON f.id = r.id % 2 * r.id % 20000
-- two-joins-repeat-an-array
SELECT sum(f.ids[int(r.id % 4)] + size(g.ids)) FROM range(0, int(100000 * ${spark.bench.scale}), 1, 2) r JOIN followers f ON f.id = r.id % 2 LEFT JOIN followers g ON g.id = r.id % 3
-- search-in-a-joined-array
SELECT count_if(array_contains(ids, r.id)) FROM range(0, int(100000 * ${spark.bench.scale}), 1, 2) r JOIN followers f ON f.id = r.id % 2
-- long-strings
SELECT max(length(s)), max(crc32(s)) FROM (SELECT max(repeat(string(id), 20000)) s FROM range(0, int(8192 * ${spark.bench.scale}), 1, 1) GROUP BY id % 500)
-- wide-rows-to-many-partitions
SELECT sum(hash(*)) FROM (SELECT /*+ REBALANCE(4000) */ * FROM wide)
-- wide-rows-to-empty-tasks
SELECT /*+ REPARTITION(200) */ * FROM wide_and_short
-- exists-on-a-hot-key
SELECT count(*) FROM range(int(200000 * ${spark.bench.scale})) a WHERE EXISTS (SELECT 1 FROM range(20000) b WHERE a.id % 3 = b.id % 3 AND a.id + b.id > 40)
-- 40-branches
SELECT sum(length(v)) FROM branches
-- 400-branches
SELECT sum(length(v)) FROM more_branches
