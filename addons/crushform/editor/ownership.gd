@tool
extends RefCounted
## Finds out whether a deformer's profile can be edited and saved from the current scene.

enum Kind {
	## The deformer has no profile, so the project's default or the built-in values apply.
	NONE,
	## Its profile is the project's default, which other bodies rely on.
	PROJECT_DEFAULT,
	## Its profile is stored inside another scene, which saving this one does not write.
	FOREIGN,
	OWN,
}


static func of(deformer: CrushformDeformer) -> Kind:
	if deformer.profile == null:
		return Kind.NONE
	var path := deformer.profile.resource_path
	var default := str(ProjectSettings.get_setting("crushform/default_profile", ""))
	if path and (path == default or uid_of(path) == default):
		return Kind.PROJECT_DEFAULT
	var scene := EditorInterface.get_edited_scene_root()
	var file := file_of(deformer.profile)
	if "::" in path and file and scene and file != scene.scene_file_path:
		if file.get_extension() not in ["tres", "res"]:
			return Kind.FOREIGN
	return Kind.OWN


## Returns the file that a resource is saved in or built into, or an empty string if it has never
## been saved.
static func file_of(resource: Resource) -> String:
	return resource.resource_path.get_slice("::", 0)


static func uid_of(path: String) -> String:
	return ResourceUID.id_to_text(ResourceLoader.get_resource_uid(path))
