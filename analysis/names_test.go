package analysis

import (
	"strings"
	"testing"

	"github.com/life/life/patterns"
)

func TestNamedCodesAreTheObjectsOwn(t *testing.T) {
	for code, name := range commonNames() {
		if strings.HasPrefix(code, "yl") {
			continue
		}
		p, err := patterns.Parse(code)
		if err != nil {
			t.Fatal(err)
		}
		result, err := Analyze(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		if result.Code != code || len(result.Objects) != 1 {
			t.Errorf("%s is %s, in %d objects, want %s", name, result.Code, len(result.Objects), code)
		}
	}
}

func TestNamesFitASentence(t *testing.T) {
	for code, want := range map[string]string{"xs4_33": "block", "xq4_6frc": "LWSS", "xs7_178c": "eater 1", "xs1_1": ""} {
		if got := CommonName(code); got != want {
			t.Errorf("%s is named %q, want %q", code, got, want)
		}
	}
}
