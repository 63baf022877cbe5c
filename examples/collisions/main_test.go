package main

func Example() {
	main()
	// Output:
	// map[xp2_7:5 xs4_33:6 xs8_6996:2]
	// map[xp2_7:4]
	// map[xs4_33:1]
	// map[xs4_33:4]
	// map[xs6_696:1]
	// map[xp2_7:1 xs4_252:1 xs4_33:1 xs7_2596:1]
	// map[]
	// map[xp2_7:4 xq4_153:1]
	// map[xp2_7:6]
	// map[xs4_33:2]
	// map[xs6_696:2]
	// map[xs8_6996:1]
	// map[xs5_253:1]
	// map[xq4_153:2 xs4_33:3 xs6_356:1]
	// map[xs6_696:4]
	// map[xs7_178c:1]
	// map[xp2_7:8 xq4_153:4 xs4_33:4 xs6_356:1 xs6_696:1]
	// map[xq4_153:1]
	// map[xp2_7:1 xs7_2596:1]
	// map[xp2_7:1]
	// map[xs7_2596:1]
	// map[xp2_7:8 xs6_696:4]
}
