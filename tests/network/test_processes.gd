extends GutTest
## A server and two clients, each a Godot process, over ENet on loopback.

const Peer := preload("peer.gd")
const Relay := preload("relay.gd")
const DIRECT := 0.0
const LOSSY := 0.1

var peers := []
var relays := []
var server: Peer
var port: int


func before_all():
	peers = [Peer.new(), Peer.new(), Peer.new()]
	server = peers[0]


func before_each():
	for peer in peers:
		peer.ask("reset")
	port = server.ask("host")


func after_each():
	for relay in relays:
		relay.stop()
	relays.clear()


func after_all():
	for peer in peers:
		peer.stop()


func join(clients: Array, loss: float) -> void:
	var count = server.ask("peer_count") + clients.size()
	for client in clients:
		if loss > 0.0:
			relays.append(Relay.new(port, loss))
		client.id = client.ask("join", [relays[-1].port() if loss > 0.0 else port])
	for client in clients:
		assert_true(Peer.until(func(): return client.ask("peer_count") == count))


func start(cars: int, loss: float, speed := 0.0) -> void:
	join(peers.slice(1), loss)
	server.ask("spawn", [cars, speed])


## Returns the hashes, once all these peers have the first one's.
func assert_agreed(all := peers) -> Array:
	# One reading of each: a peer that was asked twice could match one peer, and then another.
	var found = []
	Peer.until(
		func():
			found.assign(all.map(func(peer): return peer.hashes()))
			return found.count(found[0]) == found.size()
	)
	for hashes in found.slice(1):
		assert_eq(hashes, found[0])
	return found[0]


## Two of the game's own hand-overs that crossed would leave the peers at odds over who leads.
func wait_for_authority(holder: Peer) -> void:
	for peer in peers:
		Peer.until(func(): return holder.id in peer.ask("each", ["get_multiplayer_authority"]))


func test_a_server_and_two_clients_agree_after_a_pile_up(loss = use_parameters([DIRECT, LOSSY])):
	start(6, loss, 14.0)
	Peer.until(func(): return server.ask("heard", ["dented"]).min() > 0)
	OS.delay_msec(500)
	server.ask("park")
	assert_agreed()
	assert_gt(server.ask("each", ["get_damage"]).min(), 0.01)


func test_a_client_that_joins_after_1000_hits_on_24_cars_agrees(
	loss = use_parameters([DIRECT, LOSSY])
):
	join([peers[1]], loss)
	server.ask("spawn", [24])
	server.ask("park")
	var hits = 0
	while hits < 1000:
		hits += server.ask("batter", [120])
	join([peers[2]], loss)
	assert_eq(assert_agreed().size(), 24)
	assert_eq(peers[2].ask("heard", ["state_replaced"]).max(), 1, "one snapshot a car")
	assert_eq(peers[2].ask("heard", ["dented"]).max(), 0)
	for relay in relays:
		assert_between(float(relay.dropped) / (relay.dropped + relay.passed), 0.03, 0.2)


func test_all_agree_after_authority_changes_hands_between_hits(
	loss = use_parameters([DIRECT, LOSSY])
):
	start(2, loss)
	var holder = server
	var seen = [assert_agreed()]
	for next in [peers[1], peers[2], server, peers[2]]:
		assert_gt(holder.ask("batter", [6]), 0)
		holder.ask("hand_over", [next.id])
		wait_for_authority(next)
		holder = next
	assert_gt(holder.ask("batter", [6]), 0)
	assert_does_not_have(seen, assert_agreed())


func test_no_dent_comes_back_after_a_repair_sent_while_hits_are_in_flight(
	loss = use_parameters([DIRECT, LOSSY])
):
	start(2, loss)
	var whole = assert_agreed()
	# Who hits, and who then takes over and repairs.
	for pair in [[server, server], [peers[1], server], [peers[1], peers[2]]]:
		server.ask("hand_over", [pair[0].id])
		wait_for_authority(pair[0])
		assert_gt(pair[0].ask("batter", [20]), 0)
		pair[1].ask("hand_over", [pair[1].id])
		for method in ["repair", "wash"]:
			pair[1].ask("each", [method])
		if pair[0] != pair[1]:
			pair[0].ask("batter", [4])
		assert_eq(assert_agreed([pair[1]] + peers), whole)
		wait_for_authority(pair[1])
	# Longer than the authority waits to send its hash, which would heal anything.
	OS.delay_msec(2500)
	assert_eq(assert_agreed(), whole)
