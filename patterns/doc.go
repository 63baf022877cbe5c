// Package patterns reads and writes Life pattern files, and has a catalogue of well-known patterns.
//
// [Read], [Load] and [Parse] take RLE, plaintext and other pictures in two symbols, Life 1.05,
// Life 1.06, coordinate lists, macrocell, MCell and apgcodes, plain, gzipped or zipped, and tell them apart
// by content. [FromImage] takes pixels. [Pattern.Grid] makes the result
// ready to run, [From] turns a grid or any other shape back into a [Pattern], and [Write] saves it.
//
// A rule table comes with the pattern, or from a folder: see [Load] and [Decoder.WithRules].
//
// Input need not be trusted. What is malformed gives a [ParseError], what is past the [Limits] a
// [LimitError], and what is well formed but not supported an error that wraps [errors.ErrUnsupported].
// What can be read in two ways gives an [AmbiguityError], and a [Decoder] can choose.
package patterns
