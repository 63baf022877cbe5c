package universe_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log"
	"math/big"

	"github.com/life/life"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

func Example() {
	u, err := universe.From(patterns.Acorn, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 5206); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population(), "cells in", u.Bounds().Size())
	// Output: 633 cells in (2325,2497)
}

func ExampleNew() {
	u, err := universe.New(life.MustParseRule("HighLife"), nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(u.Stamp(patterns.Block, -1e9, 0), u.Set(1e9, 0, 1)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Rule(), u.Population(), u.Get(1e9, 0))
	// Output: B36/S23 5 1
}

func ExampleFrom() {
	p, err := patterns.Parse("#CXRLE Pos=10,10 Gen=70\nx = 2, y = 1, rule = B2/S\n2o!")
	if err != nil {
		log.Fatal(err)
	}
	u, err := universe.From(p, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Rule(), u.Generation(), u.Bounds())
	// Output: B2/S 70 (10,10)-(12,11)
}

func ExampleUniverse_Advance() {
	u, err := universe.From(life.Points{{0, 0}, {1, 0}, {3, 1}, {2, 2}}, &universe.Options{MaxMemory: 100 << 10})
	if err != nil {
		log.Fatal(err)
	}
	if err := u.SetRule(life.MustParseRule("Seeds")); err != nil {
		log.Fatal(err)
	}
	// The pattern explodes. The universe is still correct where the run stops, and can be saved.
	err = u.Advance(context.Background(), 1e9)
	fmt.Println(errors.Is(err, universe.ErrMemoryLimit), u.Generation().Sign() > 0)
	// Output: true true
}

func ExampleUniverse_AdvanceBig() {
	u, err := universe.From(patterns.GosperGun, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.AdvanceBig(context.Background(), new(big.Int).Lsh(big.NewInt(1), 100)); err != nil {
		log.Fatal(err)
	}
	_, _, width, _ := u.BoundsBig()
	fmt.Println(u.Population(), "cells")
	fmt.Println(width, "wide")
	// Output:
	// 211275100038038233582783867604 cells
	// 316912650057057350374175801362 wide
}

func ExampleUniverse_Live() {
	u, err := universe.From(patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 4000); err != nil {
		log.Fatal(err)
	}
	for cell := range u.Live(image.Rect(0, 0, 2000, 1002)) {
		fmt.Println(cell)
	}
	// Output:
	// (1001,1000)
	// (1002,1001)
}

func ExampleUniverse_Identify() {
	u, err := universe.From(patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	identity, err := u.Identify(context.Background(), 100)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(identity.Kind, "of period", identity.Period, "that moves", identity.Displacement)
	// Output: spaceship of period 4 that moves (1,1)
}

func ExampleUniverse_Erase() {
	u, err := universe.From(patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Erase(patterns.Block, 0, 1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 3
}

func ExampleUniverse_String() {
	u, err := universe.From(patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 40); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	// Output:
	// B3/S23, generation 40, population 5, 3×3 at (10, 10)
	// .O.
	// ..O
	// OOO
}

func ExampleUniverse_MarshalJSON() {
	u, err := universe.From(patterns.GosperGun, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 1e12); err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(u)
	if err != nil {
		log.Fatal(err)
	}
	var loaded universe.Universe
	if err := json.Unmarshal(data, &loaded); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Generation(), loaded.Equal(u))
	// Output: 1000000000000 true
}
