## The type check must reject this script.
extends Node

var speed = 1.0
