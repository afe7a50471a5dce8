extends RefCounted
## The README, the changelog and the pages under docs/, which the test project holds copies of.


## The text of each page, by its path.
static func pages() -> Dictionary:
	var paths := ["res://README.md", "res://CHANGELOG.md"]
	for file in DirAccess.get_files_at("res://docs"):
		paths.append("res://docs/" + file)
	var texts := {}
	for path in paths:
		texts[path] = FileAccess.get_file_as_string(path).replace("\r\n", "\n")
	return texts


## Each fenced block's `language`, `code` and `place`. With no languages, all of them.
static func blocks(languages := []) -> Array:
	var fence := RegEx.create_from_string("(?ms)^( *)```(\\w*)\\n(.*?)^ *```$")
	var found := []
	var texts := pages()
	for path in texts:
		for block in fence.search_all(texts[path]):
			if languages.is_empty() or block.get_string(2) in languages:
				var line: int = texts[path].left(block.get_start()).count("\n") + 1
				var code := ("\n" + block.get_string(3)).replace("\n" + block.get_string(1), "\n")
				var place := "%s::line_%d" % [path, line]
				found.append({language = block.get_string(2), code = code, place = place})
	return found


## The script of a block exactly as it is printed, or null if it does not compile.
static func compile(block: Dictionary) -> GDScript:
	var script := GDScript.new()
	script.source_code = block.code
	return script if script.reload() == OK else null


## What may follow a link to this page, as GitHub spells it. A page with no text has none.
static func anchors(text: String) -> Array:
	var found := [""] if text else []
	var dropped := RegEx.create_from_string("[^\\w -]")
	for heading in RegEx.create_from_string("(?m)^#+ (.+)$").search_all(text):
		found.append(
			"#" + dropped.sub(heading.get_string(1), "", true).to_lower().replace(" ", "-")
		)
	return found
