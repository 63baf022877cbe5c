package patterns

import "strings"

// readCatagolueAddress reads the object that an address such as
// https://catagolue.hatsya.com/object/xq4_153/b3s23 names. It reports false if the text has none.
func (r *reader) readCatagolueAddress() (read bool, err error) {
	const objectPath = "/object/"
	var object span
	for line := range r.lines(0) {
		for !line.startsWith('#') && !line.startsWith('!') {
			i := strings.Index(line.text, objectPath)
			if i < 0 {
				break
			}
			line = line.from(i + len(objectPath))
			found := objectAt(line)
			if object.text != "" && found.text != object.text {
				return true, r.failf(found.at, "this is the address of a second object: give one at a time")
			}
			object = found
		}
	}
	switch {
	case object.text == "":
		return false, nil
	case !isApgcode(object.text):
		return true, r.fail(object.at, unsupported("%.24q holds no cells: only codes in xs, xp and xq do", object.text))
	}
	return true, r.readCodeAndRule(object)
}

// objectAt returns the "apgcode/rule" at the start of s.
func objectAt(s span) span {
	isInPart := func(c rune) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '-' }
	rest := s.skip(isInPart)
	if rule, ok := rest.cutPrefix("/"); ok {
		rest = rule.skip(isInPart)
	}
	return s.upTo(rest.at - s.at)
}
