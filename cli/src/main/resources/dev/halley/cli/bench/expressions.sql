-- Each query evaluates its expressions on every line item, and reduces them to a few exact values.

-- name: casts
SELECT sum(cast(cast(l_orderkey AS string) AS bigint)), sum(length(cast(l_extendedprice AS string))),
  max(cast(l_extendedprice AS double)), sum(cast(l_quantity AS int)),
  max(cast(cast(l_shipdate AS string) AS date)), sum(cast(l_extendedprice AS decimal(10, 1)))
FROM lineitem

-- name: strings
SELECT max(upper(l_comment)), sum(length(trim(l_comment))), min(substring(l_comment, 5, 10)),
  max(concat_ws('-', l_shipmode, l_shipinstruct)), sum(instr(l_comment, 'the')),
  sum(length(replace(l_comment, 'ly', '')))
FROM lineitem

-- name: regex
SELECT count_if(l_comment RLIKE 'furious.*(deposit|account)s?'),
  sum(length(regexp_replace(l_comment, '[aeiou]+', '_'))),
  max(regexp_extract(l_comment, '([a-z]+)ly', 1))
FROM lineitem

-- name: dates
SELECT max(date_format(l_shipdate, 'yyyy/MM/dd')), sum(datediff(l_receiptdate, l_shipdate)),
  sum(dayofweek(l_commitdate)), max(add_months(l_shipdate, l_linenumber)),
  min(date_trunc('quarter', l_receiptdate))
FROM lineitem

-- name: json
SELECT sum(length(get_json_object(
    concat('{"order":', l_orderkey, ',"ship":{"mode":"', l_shipmode, '"}}'), '$.ship.mode'))),
  sum(length(to_json(named_struct('part', l_partkey, 'mode', l_shipmode))))
FROM lineitem

-- name: lambdas
SELECT sum(size(filter(array(l_orderkey, l_partkey, l_suppkey), x -> x % 3 = 0))),
  sum(aggregate(transform(array(l_partkey, l_suppkey), x -> x * l_linenumber), 0L, (a, x) -> a + x)),
  count_if(exists(split(l_comment, ' '), word -> length(word) > 9))
FROM lineitem

-- name: udf
SELECT l_returnflag, sum(line_bucket(l_orderkey, l_linenumber)), sum(l_extendedprice * (1 - l_discount))
FROM lineitem
GROUP BY l_returnflag

-- name: seconds
SELECT l_returnflag, max(timestamp_seconds(l_extendedprice)), sum(l_extendedprice * (1 - l_discount))
FROM lineitem
GROUP BY l_returnflag

-- name: conv
SELECT l_returnflag, max(conv(l_partkey, 10, 16)), sum(l_extendedprice * (1 - l_discount))
FROM lineitem
GROUP BY l_returnflag
