//go:build life_nojson

package patterns

// readJSONObject refuses what begins as a JSON object does. The tag life_nojson is for the web page,
// whose download the decoder of package json would make much longer.
func (r *reader) readJSONObject(at int) (read bool, err error) {
	firstMember := span{r.text[at:], at}.from(1).skip(isBlank)
	if !firstMember.startsWith('"') {
		return false, nil
	}
	return true, r.fail(at, unsupported("a JSON object cannot be read here, but its array of cells alone can"))
}
