## The asserts of [GutTest] that compare values. As in GUT, types that differ fail any comparison,
## except an int with a float, a String with a StringName, and anything with null.
extends Node

const StandInSession := preload("session.gd")

var gut: StandInSession


func assert_eq(got, expected, text = ""):
	if _gut_comparable(got, [expected], text):
		gut.check(got == expected, "expected %s to equal %s" % [got, expected], text)


func assert_ne(got, not_expected, text = ""):
	if _gut_comparable(got, [not_expected], text):
		gut.check(got != not_expected, "expected anything but %s" % [got], text)


func assert_almost_eq(got, expected, error_interval, text = ""):
	if _gut_comparable(got, [expected, error_interval], text):
		var expectation := "expected %s to be %s +/- %s" % [got, expected, error_interval]
		gut.check(
			_gut_within(got, expected - error_interval, expected + error_interval),
			expectation,
			text
		)


func assert_almost_ne(got, not_expected, error_interval, text = ""):
	if _gut_comparable(got, [not_expected, error_interval], text):
		var near := _gut_within(got, not_expected - error_interval, not_expected + error_interval)
		var expectation := "expected %s not to be %s +/- %s" % [got, not_expected, error_interval]
		gut.check(not near, expectation, text)


func assert_gt(got, expected, text = ""):
	if _gut_comparable(got, [expected], text):
		gut.check(got > expected, "expected %s > %s" % [got, expected], text)


func assert_gte(got, expected, text = ""):
	if _gut_comparable(got, [expected], text):
		gut.check(got >= expected, "expected %s >= %s" % [got, expected], text)


func assert_lt(got, expected, text = ""):
	if _gut_comparable(got, [expected], text):
		gut.check(got < expected, "expected %s < %s" % [got, expected], text)


func assert_lte(got, expected, text = ""):
	if _gut_comparable(got, [expected], text):
		gut.check(got <= expected, "expected %s <= %s" % [got, expected], text)


## Stricter than GUT's, which lets NaN through.
func assert_between(got, expect_low, expect_high, text = ""):
	if _gut_comparable(got, [expect_low, expect_high], text):
		var expectation := "expected %s to lie between %s and %s" % [got, expect_low, expect_high]
		gut.check(got >= expect_low and got <= expect_high, expectation, text)


func assert_true(got, text = ""):
	gut.check(is_same(got, true), "expected true, got %s" % [got], text)


func assert_false(got, text = ""):
	gut.check(is_same(got, false), "expected false, got %s" % [got], text)


func assert_null(got, text = ""):
	gut.check(got == null, "expected null, got %s" % [got], text)


func assert_not_null(got, text = ""):
	gut.check(got != null, "expected anything but null", text)


func assert_same(v1, v2, text = ""):
	gut.check(is_same(v1, v2), "expected %s to be the same as %s" % [v1, v2], text)


func assert_not_same(v1, v2, text = ""):
	gut.check(not is_same(v1, v2), "expected anything but the same %s" % [v1], text)


func assert_is(object, a_class, text = ""):
	var are_objects := typeof(object) == TYPE_OBJECT and typeof(a_class) == TYPE_OBJECT
	var expectation := "expected %s to be an instance of %s" % [object, a_class]
	gut.check(are_objects and is_instance_of(object, a_class), expectation, text)


func assert_has(obj, element, text = ""):
	gut.check(obj.has(element), "expected %s to hold %s" % [obj, element], text)


func assert_does_not_have(obj, element, text = ""):
	gut.check(not obj.has(element), "expected %s not to hold %s" % [obj, element], text)


func assert_string_contains(text, search, match_case: bool = true):
	var found := false
	if typeof(text) == TYPE_STRING and typeof(search) == TYPE_STRING and search != "":
		found = text.contains(search) if match_case else text.containsn(search)
	gut.check(found, 'expected the String "%s" to contain "%s"' % [text, search])


func _gut_comparable(got, others: Array, text) -> bool:
	for other in others:
		if got != null and other != null and _gut_kind(got) != _gut_kind(other):
			var types := [type_string(typeof(got)), got, type_string(typeof(other)), other]
			gut.check(false, "cannot compare the %s %s with the %s %s" % types, text)
			return false
	return true


func _gut_kind(value) -> int:
	return {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING}.get(typeof(value), typeof(value))


func _gut_within(value, low, high) -> bool:
	var axes: int = {TYPE_VECTOR2: 2, TYPE_VECTOR3: 3, TYPE_VECTOR4: 4}.get(typeof(value), 0)
	if axes == 0:
		return value >= low and value <= high
	return range(axes).all(func(axis): return _gut_within(value[axis], low[axis], high[axis]))
