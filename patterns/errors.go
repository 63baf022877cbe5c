package patterns

import (
	"errors"
	"fmt"
	"strings"
)

const errorPrefix = "patterns: "

// A ParseError says where in the text reading stopped, and why.
type ParseError struct {
	Line, Column int // both count from 1, columns in characters
	Err          error
}

func (e *ParseError) Error() string {
	return within(fmt.Sprintf("line %d, column %d", e.Line, e.Column), e.Err).Error()
}

// Unwrap returns e.Err, which may be a [LimitError] or an [AmbiguityError], or wrap [errors.ErrUnsupported].
func (e *ParseError) Unwrap() error { return e.Err }

// Equal reports whether the two errors have the same place and message. It lets go-cmp compare them.
func (e *ParseError) Equal(other *ParseError) bool {
	return e == other || e != nil && other != nil && e.Error() == other.Error()
}

// A LimitError reports that a pattern is past one of its [Limits]. Find it with [errors.As].
type LimitError struct {
	Limit string // the field of Limits, such as "Cells"
	Max   int64  // its value
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("%stoo large: the limit on %s is %d", errorPrefix, limitSubjects[e.Limit], e.Max)
}

var limitSubjects = map[string]string{
	"Bytes":      "bytes of text",
	"Cells":      "live cells outside a macrocell tree",
	"Coordinate": "coordinates",
	"TreeDepth":  "tree depth",
	"GridCells":  "a grid's width × height",
}

// An AmbiguityError reports that the input can be read in several ways. Find it with [errors.As].
type AmbiguityError struct {
	Field   string   // the field of Decoder that chooses among them: "Format" or "Entry"
	Choices []string // the readings in words, or the names of the patterns in a zip file
}

func (e *AmbiguityError) Error() string {
	if e.Field == "Entry" {
		return fmt.Sprintf("%sthe zip file holds %d patterns, so one must be named: %s", errorPrefix, len(e.Choices), listed(e.Choices))
	}
	return errorPrefix + "this may be " + strings.Join(e.Choices, " or ") + ", so the format must be given"
}

// listed quotes the first few names, and counts the rest.
func listed(names []string) string {
	const most = 40
	if len(names) == 0 {
		return "none"
	}
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.200q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}

// errCutShort starts the error for a file that has lost its end.
var errCutShort = errors.New("the text is cut short")

// A placedError puts a place, such as a file's name, between the package's name and a cause.
type placedError struct {
	place string
	cause error
}

func within(place string, cause error) error { return &placedError{place, cause} }

// prefixed returns err under the package's name, unless it has that.
func prefixed(err error) error {
	if strings.HasPrefix(err.Error(), errorPrefix) {
		return err
	}
	return fmt.Errorf("%s%w", errorPrefix, err)
}

func (e *placedError) Error() string {
	return errorPrefix + e.place + ": " + strings.TrimPrefix(fmt.Sprint(e.cause), errorPrefix)
}

func (e *placedError) Unwrap() error { return e.cause }

// An unsupportedError is errors.ErrUnsupported in words of its own.
type unsupportedError string

func unsupported(format string, args ...any) error {
	return unsupportedError(fmt.Sprintf(format, args...))
}

func (e unsupportedError) Error() string { return errorPrefix + string(e) }
func (unsupportedError) Unwrap() error   { return errors.ErrUnsupported }
