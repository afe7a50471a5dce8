## The arguments of each emission of the watched signals.
extends RefCounted

var _emissions: Dictionary[Signal, Array] = {}
var _listeners: Dictionary[Signal, Callable] = {}


func watch(object: Object) -> void:
	for info in object.get_signal_list():
		var watched := Signal(object, info.name)
		if not is_watching(watched):
			var emissions := []
			_emissions[watched] = emissions
			_listeners[watched] = func(...arguments: Array) -> void: emissions.append(arguments)
			watched.connect(_listeners[watched])


func is_watching(watched: Signal) -> bool:
	return _emissions.has(watched)


func emissions_of(watched: Signal) -> Array:
	return _emissions.get(watched, [])


func clear() -> void:
	for watched in _listeners:
		if is_instance_valid(watched.get_object()):
			watched.disconnect(_listeners[watched])
	_listeners.clear()
	_emissions.clear()
