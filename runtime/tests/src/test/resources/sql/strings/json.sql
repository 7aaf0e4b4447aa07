CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (NULL), (''), ('1'), ('"a"'), ('{}'), ('[]'), (' [1, [2, 3], {"a": null}, null] trailing'), ('[null]'), ('[1,]'), ('[1 2]'), ('[1'),
  ('{"a": "x", "b c": [10, {"d": true}]}'), ('{"a": null, "a": {"x": 1}, "a": {"b": 2}, "a": 3}'), ('{\'a\': \'it\\\'s "so"\'}'),
  (r'{"a": "\u00e9\ud83d\ude00\n\/"}'), (r'{"a": ["\u001f\ud83d\b\"", "😀é"], "\ud800😀": 1}'), (r'{"a": {"😀\t": "\u007f"}}'),
  (r'{"a": "\ud83d"}'), (r'{"a": "\ud83dx"}'), (r'{"a": "\ude00\ude00"}'), (r'{"\u0061": "\u00ıı"}'), (r'{"a": "\x"}'), (r'{"a": "\u12"}'),
  ('{"a": "raw\ttab"}'), ('{"a": [-0, -0.0, 1.10, 1e2, 1E-7, 2e23, 1e999, -1e999, 123456789012345678901234567890, 0.001]}'),
  ('{"a": 1.50}'), ('{"a": 01}'), ('{"a": 1.}'), ('{"a": -}'), ('{"a": +1}'), ('{"a": .5}'), ('{"a": NaN}'), ('{"a": truex}'),
  ('{"a": 1, "z": oops}'), ('{"a": 1,}'), ('{a: 1}'), ('{"a": 1]'), ('{"a": 1 /* c */}'), ('\uFEFF{"a": 1}'), ('{"a":\u000C1}'),
  (concat('{"a": ', repeat('9', 1000), '}')), (concat('{"a": ', repeat('9', 1001), '}')),
  (concat(repeat('[', 1000), repeat(']', 1000))), (concat(repeat('[', 1001), repeat(']', 1001))),
  (concat('{"a": 1, "', repeat('é', 50000), '": 2}')), (concat('{"a": 1, "', repeat('n', 50001), '": 2}')),
  (CAST(X'7B2261223A22E9EDA080227D' AS STRING)) AS t(j);
-- route: native
SELECT left(j, 60), get_json_object(j, '$.a'), get_json_object(j, '$.a.b'), get_json_object(j, '$.a[1]'), get_json_object(j, '$[0]'),
  get_json_object(j, '$[2].a'), get_json_object(j, '$[\'b c\'][1].d'), get_json_object(j, '$.b c'), json_array_length(j),
  json_object_keys(j) FROM t;
-- route: dispatched(path)
SELECT get_json_object(j, '$.a[*]'), get_json_object(j, '$'), get_json_object(j, '$. a'), get_json_object(j, 'a') FROM t;
-- route: native
SELECT left(j, 60), json_tuple(j, 'a', 'b c', string(NULL), 'a', substring(j, 3, 1)) FROM t;
-- route: native
SELECT split_part(left(j, 60), ':', 2), regexp_count(left(j, 60), '\\d+') FROM t;
