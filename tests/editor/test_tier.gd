extends GutTest


func test_the_tests_run_in_the_editor_with_the_plugin_on():
	await wait_process_frames(2)
	await wait_physics_frames(2)
	assert_true(Engine.is_editor_hint())
	assert_true(EditorInterface.is_plugin_enabled("crushform"))


func test_an_error_can_be_claimed_there():
	push_error("expected")
	assert_push_error("expected")
