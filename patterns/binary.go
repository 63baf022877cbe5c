package patterns

import (
	"fmt"
	"strings"
)

// binaryKinds has the signatures of the files that people most often take for patterns.
var binaryKinds = [...]struct {
	at        int
	signature string
	kind      string
}{
	{0, "\x89PNG", "a PNG image"},
	{0, "GIF87a", "a GIF image"},
	{0, "GIF89a", "a GIF image"},
	{0, "\xff\xd8\xff", "a JPEG image"},
	{8, "WEBPVP8", "a WebP image"},
	{0, "II*\x00", "a TIFF image"},
	{0, "MM\x00*", "a TIFF image"},
	{0, "%PDF-", "a PDF document"},
	{0, `{\rtf`, "an RTF document"},
	{0, "\xd0\xcf\x11\xe0", "an Excel or Word document"},
	{0, "\x93NUMPY", "a NumPy array"},
	{0, "\x7fELF", "a program"},
	{4, "1AY&SY", "a bzip2 archive"},
	{0, "\xfd7zXZ", "an xz archive"},
	{0, "\x28\xb5\x2f\xfd", "a Zstandard archive"},
	{0, "7z\xbc\xaf", "a 7-Zip archive"},
	{0, "Rar!\x1a", "a RAR archive"},
	{257, "ustar\x00", "a tar archive"},
	{257, "ustar  \x00", "a tar archive"},
	{0, zipSignature, "a zip file inside another"},
	{0, gzipSignature, "gzip data inside gzip data"},
}

// binaryKind names the kind of file that data is, if that is known to hold no pattern.
func binaryKind(data string) (kind string, ok bool) {
	for _, known := range binaryKinds {
		if len(data) > known.at && strings.HasPrefix(data[known.at:], known.signature) {
			return known.kind, true
		}
	}
	if strings.HasPrefix(data, "BM") && looksBinary(data) { // the signature alone could start a title
		return "a BMP image", true
	}
	return "", false
}

// looksBinary reports whether there is a zero byte near the start.
func looksBinary(data string) bool {
	const sampleBytes = 1024
	return strings.Contains(data[:min(len(data), sampleBytes)], "\x00")
}

func notAPattern(kind string) error {
	return &ParseError{Line: 1, Column: 1, Err: fmt.Errorf("this is %s, not a pattern file", kind)}
}
