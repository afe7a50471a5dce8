extends "res://tests/support/branch_test.gd"

const Effects := preload("res://tests/support/effects_test.gd")


func test_a_peer_sees_a_hit_and_a_late_joiner_only_the_smoke():
	client.customise = Effects.add_effects
	await spawn()
	hit(server, 14.0)
	await assert_in_step(client)
	assert_has(Effects.running(client), "Flakes")
	Effects.crush_nose(server.body(0), 0.8)
	# A peer that joins in a car's first two seconds is not late, and hears all that happened.
	await server.run(2.1)
	var late := await join(Effects.add_effects)
	await assert_in_step(late)
	await server.run(0.1)
	assert_eq(late.body(0).get_node("Effects").get_child_count(true), 1)
	assert_eq(Effects.running(late), ["Smoke"])
