package patterns

import "image"

// The patterns for the rules that are built in as functions have no variables,
// so that a program compiles those rules only if it asks for them.
func init() {
	catalogue = append(catalogue,
		entry{
			name: "WireWorld clock", aliases: []string{"WireWorld"},
			facts: Facts{Kind: Oscillator, Period: 6},
			about: "In WireWorld, an electron circles a loop and sends pulses along a wire, through a diode.",
			rle:   "#r WireWorld\n.BA4.BA$C2.4CB.4CB$.2C4.BA!",
		},
		entry{
			name: "Immigration glider", aliases: []string{"Immigration"},
			facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(1, 1)},
			about: "In Immigration, a glider that keeps both its colours as it flies.",
			rle:   "#r Immigration\n.A$2.A$2BA!",
		},
		entry{
			name: "QuadLife pulsar", aliases: []string{"QuadLife"},
			facts: Facts{Kind: Oscillator, Period: 3},
			about: "In QuadLife, a pulsar with a colour for each quarter.",
			rle: "#r QuadLife\n2.3A3.3B2$A4.A.B4.B$A4.A.B4.B$A4.A.B4.B$2.3A3.3B2$" +
				"2.3C3.3D$C4.C.D4.D$C4.C.D4.D$C4.C.D4.D2$2.3C3.3D!",
		},
	)
}
