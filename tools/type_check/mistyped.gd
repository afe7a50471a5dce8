## The type check must reject this script.
extends Node

var speed: float = "fast"
