package patterns

import (
	"slices"
	"strconv"
	"strings"
)

// This file reads the coordinate lists that start with a title, or with the names of their columns.

// coordinateTitle reports whether a line names the two columns of a list, with any separator.
func coordinateTitle(line span) (swapped, ok bool) {
	const longest = 24
	if len(line.text) > longest || !strings.ContainsAny(line.text, "xXwW") {
		return false, false
	}
	names := strings.Join(strings.FieldsFunc(strings.ToLower(line.text), func(c rune) bool {
		return isCoordinateSeparator(c) || c == '(' || c == ')'
	}), " ")
	swapped = names == "y x" || names == "row col" || names == "row column"
	return swapped, swapped || names == "x y" || names == "col row" || names == "column row"
}

func (r *reader) readTitledCoordinates(title span) error {
	// A row of cells above the title row is no title, so then the list starts there.
	for line := range r.lines(0) {
		if line.at >= title.at {
			break
		}
		if line.text != "" && isCoordinateLine(line) && strings.ContainsFunc(line.text, isDigit) && !strings.ContainsFunc(line.text, isLetter) {
			return r.readCoordinateList(line.at)
		}
	}
	return r.readCoordinateList(title.at)
}

// readListUnderTitle refuses a title such as "NaN,0", which may as well be a damaged cell.
func (r *reader) readListUnderTitle(first span) error {
	for line := range r.lines(0) {
		if line.at >= first.at {
			break
		}
		if !line.startsWith('#') && !line.startsWith('!') && mayBeDamagedCell(line) {
			return r.failf(line.at, "%.24q is not a cell, which is two whole numbers; if it is a title, put a # before it", line.text)
		}
	}
	return r.readCoordinateList(first.at)
}

// mayBeDamagedCell reports whether a line has few fields, and a number among them.
func mayBeDamagedCell(line span) bool {
	const mostFields = 3
	count, hasNumber := 0, false
	for field := range strings.FieldsFuncSeq(line.text, isCoordinateSeparator) {
		count++
		if count > mostFields {
			return false
		}
		hasNumber = hasNumber || isInteger(field)
	}
	return hasNumber
}

func isInteger(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// A columnTable is a list that has other columns beside x and y, such as an index or remarks.
type columnTable struct {
	separator rune
	names     []string
	x, y      int
}

const longestTableTitle = 256

// tableTitle reads a line that names more than two columns, x and y among them.
func tableTitle(line span) (t columnTable, ok bool) {
	if len(line.text) > longestTableTitle {
		return t, false
	}
	for _, needed := range [...]string{"yY", "xX", ",;\t"} { // spares most lines the work below
		if !strings.ContainsAny(line.text, needed) {
			return t, false
		}
	}
	for _, t.separator = range ",;\t" {
		t.names = t.split(strings.ToLower(strings.TrimRight(line.text, string(t.separator))))
		t.x = slices.Index(t.names, "x")
		t.y = slices.Index(t.names, "y")
		if len(t.names) > 2 && t.x >= 0 && t.y >= 0 {
			return t, true
		}
	}
	return t, false
}

// split cuts a row at the separators that are not within quotes.
func (t columnTable) split(row string) (fields []string) {
	start, quoted := 0, false
	for i, c := range row + string(t.separator) {
		if c == '"' {
			quoted = !quoted
		}
		if len(fields) > longestTableTitle { // more than any title has: the rest is one field
			return append(fields, strings.Trim(row[min(start, len(row)):], string(t.separator)))
		}
		if c == t.separator && !quoted {
			fields = append(fields, strings.TrimFunc(row[start:i], func(c rune) bool { return c == '"' || isBlank(c) }))
			start = i + 1
		}
	}
	return fields
}

func (r *reader) readTable(title span) error {
	if err := r.readNotesAbove(title.at, r.lifeNote); err != nil {
		return err
	}
	t, _ := tableTitle(title)
	if slices.Contains(t.names, "generation") && slices.Contains(t.names, "population") { // as "life run -o FILE.csv" writes
		return r.failf(title.at, "this is a table of a run's population and box, and holds no cells")
	}
	list := coordinateList{reader: r}
	for line := range r.lines(title.end()) {
		var err error
		if line.startsWith('#') {
			err = r.lifeNote(line)
		} else if line.skip(isCoordinateSeparator).text != "" {
			err = t.readRow(&list, line)
		}
		if err != nil {
			return err
		}
	}
	r.p.flat.sort()
	return r.checkListed()
}

var (
	indexNames = []string{"", "#", "id", "index", "n", "no"} // of a column that numbers the rows
	deadValues = []string{"0", "false", "no", "off", "dead"} // in any other column
)

func (t columnTable) readRow(list *coordinateList, line span) error {
	start := line.at
	for start > 0 && list.text[start-1] == '\t' && t.separator == '\t' { // empty fields, not indentation
		start--
	}
	fields := t.split(list.text[start:line.end()])
	hasExtra := len(fields) > len(t.names) && strings.Join(fields[len(t.names):], "") != ""
	if hasExtra || len(fields) <= max(t.x, t.y) {
		return list.failf(line.at, "this row does not have the %d columns of the title row", len(t.names))
	}
	for i, name := range t.names[:min(len(fields), len(t.names))] {
		isNumber := i == t.x || i == t.y || slices.Contains(indexNames, name)
		if !isNumber && slices.Contains(deadValues, strings.ToLower(fields[i])) {
			return list.failf(line.at, "%q in the column %.24q may mean a dead cell: list the live cells only, by x and y", fields[i], name)
		}
	}
	for _, column := range [...]int{t.x, t.y} {
		if err := list.readNumber(span{fields[column], line.at}); err != nil {
			return err
		}
	}
	return list.endPair(line.at)
}
