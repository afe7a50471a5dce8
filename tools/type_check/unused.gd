extends Node
## The check must reject this: Godot warns of the variable.


func _ready() -> void:
	var unused := 1
