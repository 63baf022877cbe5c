package universe

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"runtime"
	"sync"

	"github.com/life/life"
	"github.com/life/life/internal/bridge"
	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/hashlife"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/tiles"
)

// ErrMemoryLimit is wrapped by the error of a call that needs more than the MaxMemory of [Options].
var ErrMemoryLimit = errors.New("universe: memory limit reached")

// An Engine is a way of advancing a universe. It changes the speed, and never the cells.
type Engine int

// The engines. Pinning one is for tests and benchmarks.
const (
	Auto     Engine = iota // change between the two as the run goes
	Tiles                  // step the areas that are changing, and let the rest sleep
	HashLife               // remember the future of every distinct square
)

// String returns the engine's name, such as "HashLife".
func (e Engine) String() string {
	if e < Auto || e > HashLife {
		return fmt.Sprintf("Engine(%d)", int(e))
	}
	return [...]string{"Auto", "Tiles", "HashLife"}[e]
}

// Options tunes a universe. A nil *Options, like a zero field, means the default.
type Options struct {
	// MaxMemory is how many bytes the engines may keep, at least 64 KiB. They take it only as they need it.
	// The default is 1 GiB, or 256 MiB in a browser and on 32-bit systems.
	MaxMemory int64

	Engine Engine

	// Progress, if not nil, is called about ten times a second during an Advance that takes longer
	// than that, on the same goroutine, with the generation reached. That stays the same for a
	// while during a long jump. Progress must not call the universe's methods.
	Progress func(generation *big.Int)
}

const leastMemory = 64 << 10

func (o *Options) withDefaults() (Options, error) {
	var full Options
	if o != nil {
		full = *o
	}
	if full.MaxMemory == 0 {
		if full.MaxMemory = 1 << 30; bits.UintSize == 32 || runtime.GOARCH == "wasm" {
			full.MaxMemory = 256 << 20
		}
	}
	if full.MaxMemory < leastMemory {
		return full, fmt.Errorf("universe: a memory limit of %d bytes is below the least, which is 64 KiB", full.MaxMemory)
	}
	if full.Engine < Auto || full.Engine > HashLife {
		return full, fmt.Errorf("universe: unknown %v", full.Engine)
	}
	return full, nil
}

// A Universe is an unbounded plane of cells, with a rule and a generation. It is a [life.Shape].
// Make one with [New] or [From].
//
// Any number of goroutines may read, clone or identify a universe that none is changing.
type Universe struct {
	options    Options
	rule       life.Rule
	stepper    *plane.Stepper
	generation big.Int

	// The cells are in field if there is one, and otherwise in tree.
	// A tree beside a field has no cells, and is kept for the futures that it knows.
	field *tiles.Field
	tree  *hashlife.Tree
	pace  pace
	run   run

	// Readers share the work of copying and counting the cells.
	mutex    sync.Mutex
	snapshot *quad.Tree
	scans    int
}

// New returns an empty universe at generation 0.
// It refuses a Generations rule, with an error that wraps [errors.ErrUnsupported].
func New(rule life.Rule, o *Options) (*Universe, error) {
	options, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	u := &Universe{options: options}
	u.field = tiles.New(u.fieldLimit())
	if err := u.SetRule(rule); err != nil {
		return nil, err
	}
	return u, nil
}

// From returns a universe with the cells of s at the same coordinates. If s is a Pattern, a Grid
// or a Universe, or a view of one, it takes the rule and generation too; other shapes get Conway's rule.
//
// A Grid's edges are left behind. A Pattern that names a bounded grid would run wrongly here, so it
// is refused with an error that wraps [errors.ErrUnsupported]: use its Grid method, or clear its Surface.
func From(s life.Shape, o *Options) (*Universe, error) {
	setting := bridge.SettingOf(s)
	_, isGrid := s.(*life.Grid)
	if grid := setting.Grid; !isGrid && grid != (edge.Grid{}) {
		return nil, unsupported(fmt.Sprintf("the pattern is for a bounded %d×%d grid, not for the plane", grid.Width, grid.Height))
	}
	u, err := New(life.Rule(setting.Rule), o)
	if err != nil {
		return nil, err
	}
	u.generation.Set(setting.Generation)
	if err := u.Stamp(s, 0, 0); err != nil {
		return nil, err
	}
	return u, nil
}

// Clone returns a copy that shares nothing with u, and has the same options.
func (u *Universe) Clone() *Universe {
	c := &Universe{options: u.options, rule: u.rule, stepper: u.stepper.Clone()}
	c.generation.Set(&u.generation)
	if u.field != nil {
		c.field = u.field.Clone()
	} else {
		c.tree = u.tree.Clone()
	}
	return c
}

// Equal reports whether the two universes have the same rule, generation and cells.
// It lets go-cmp compare them.
func (u *Universe) Equal(other *Universe) bool {
	if u == nil || other == nil {
		return u == other
	}
	return u.rule == other.rule && u.generation.Cmp(&other.generation) == 0 && u.quadtree().Equal(other.quadtree())
}

// Rule returns the rule.
func (u *Universe) Rule() life.Rule { return u.rule }

// SetRule changes the rule for the generations to come. It refuses the rules that [New] does.
func (u *Universe) SetRule(r life.Rule) error {
	table, ok := rule.Spec(r).TwoStateTable()
	if !ok {
		return unsupported(r.String() + " is a Generations rule, which runs only on a bounded grid")
	}
	if u.stepper != nil && r == u.rule {
		return nil
	}
	u.rule, u.stepper, u.pace = r, plane.NewStepper(table), pace{}
	if u.field != nil {
		u.field.Unsettle()
		u.tree = nil
	} else {
		u.tree.Forget()
	}
	return nil
}

// unsupported is errors.ErrUnsupported in words of its own.
type unsupported string

func (e unsupported) Error() string { return "universe: " + string(e) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }

// Generation returns the number of the present generation.
func (u *Universe) Generation() *big.Int { return new(big.Int).Set(&u.generation) }

// SetGeneration renumbers the present generation, and changes no cell.
func (u *Universe) SetGeneration(generation *big.Int) {
	u.generation.Set(generation)
	if u.field != nil {
		u.field.Unsettle()
	}
}

func (u *Universe) memoryError() error {
	limit := fmt.Sprintf("%d KiB", u.options.MaxMemory>>10)
	if u.options.MaxMemory >= 10<<20 {
		limit = fmt.Sprintf("%d MiB", u.options.MaxMemory>>20)
	}
	return fmt.Errorf("%w: the pattern needs more than %s", ErrMemoryLimit, limit)
}
