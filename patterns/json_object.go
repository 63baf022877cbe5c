//go:build !life_nojson

package patterns

import (
	"encoding/json"
	"strings"
)

// A jsonObject is what matters in an object such as {"name": "Glider", "cells": [[0,1,0], …]}.
type jsonObject struct {
	*reader
	arrays []span // those of rows or of cells
	flat   span   // the longest of the others
}

// readJSONObject reads the one array in the JSON object at an offset, as a picture or as coordinates.
// It reports false if there is no object with such an array.
func (r *reader) readJSONObject(at int) (read bool, err error) {
	var whole json.RawMessage
	isJSON := json.NewDecoder(strings.NewReader(r.text[at:])).Decode(&whole) == nil
	if !isJSON {
		return false, nil
	}
	text := span{r.text[at : at+len(whole)], at}
	object := jsonObject{reader: r}
	const deepestObject = 3
	if err := object.readMembers(text, deepestObject); err != nil {
		return true, err
	}
	switch len(object.arrays) {
	case 0:
		if object.flat.text == "" {
			return false, nil
		}
		return true, r.failf(object.flat.at, "this array has neither rows, as in [[0,1,0],…], nor cells, as in [[x,y],…]")
	case 1:
		array := object.arrays[0]
		blanked := []byte(r.text)
		blankOut(blanked[at:array.at])
		blankOut(blanked[array.end():text.end()])
		r.text = string(blanked)
		return true, r.read()
	}
	return true, r.failf(object.arrays[1].at, "this is a second array in the JSON object, so it is not clear which has the cells")
}

// readMembers reads a valid object, and so many levels of objects in it.
func (o *jsonObject) readMembers(object span, levels int) error {
	decoder := json.NewDecoder(strings.NewReader(object.text))
	if _, err := decoder.Token(); err != nil { // the opening brace
		return o.fail(object.at, err)
	}
	for decoder.More() && len(o.arrays) < 2 {
		key, err := decoder.Token()
		var raw json.RawMessage
		if err == nil {
			err = decoder.Decode(&raw)
		}
		if err != nil {
			return o.fail(object.at, err)
		}
		end := int(decoder.InputOffset())
		name, _ := key.(string)
		if err := o.readMember(strings.ToLower(name), object.upTo(end).from(end-len(raw)), levels); err != nil {
			return err
		}
	}
	return nil
}

func (o *jsonObject) readMember(name string, value span, levels int) error {
	var text string
	isText := value.startsWith('"') && json.Unmarshal([]byte(value.text), &text) == nil
	switch isRule := name == "rule" || name == "rules" || name == "rulestring"; {
	case isRule && isText:
		return o.rule(span{text, value.at})
	case isRule && value.text != "null":
		return o.failf(value.at, `a rule must be text, such as "B3/S23"`)
	case name == "format" && text == "life census":
		return o.failf(value.at, "this is a census file, which counts objects and holds no cells")
	case name == "name" && isText:
		o.name(span{text, value.at})
	case name == "author" && isText:
		o.author(span{text, value.at})
	case value.startsWith('{') && levels > 1:
		return o.readMembers(value, levels-1)
	case value.startsWith('[') && holdsRows(value):
		o.arrays = append(o.arrays, value)
	case value.startsWith('[') && len(value.text) > len(o.flat.text):
		o.flat = value
	}
	return nil
}

// holdsRows tells an array of rows or cells from one such as a size, [3, 3], or a list of tags.
func holdsRows(array span) bool {
	first := array.from(1).skip(isBlank)
	if !first.startsWith('"') {
		return first.startsWith('[') || first.startsWith('{')
	}
	text, _, _ := strings.Cut(first.text[1:], `"`)
	return isRow(span{text: text})
}
