// Package ships flies small spaceships by arithmetic, for an engine that steps the other cells.
//
// The engine lifts a ship out of its cells and adds it to a [Fleet]. The fleet hands it back, which is to land it,
// just before it could touch anything. In between the ship costs nothing, however far it flies.
//
// # Why no cell is wrong
//
// Cells that are three or more apart have no neighbour in common, so they run as each would alone. A lifted ship
// is kept farther than that, [gap] cells, from every other cell. Then it shares no block with them either.
//
// The fleet knows the other cells only as obstacles: boxes that the engine gives it, such that between passes every
// cell is in one. Ships and obstacles are both bodies. A body is a box with a constant velocity, which is zero for an
// obstacle. Its box is padded so that while two do not overlap, their cells keep the gap, even if the engine's
// spread at the speed of light for a pass. Each body has a time for its next review, and this always holds:
//
//	Of any two bodies that will overlap, one is reviewed before the pass in which they do.
//
// A review finds the body's first meeting with any other, and sets its next review for then. A new body is reviewed
// at once, which covers every pair that it is part of, so no other need be told. Nor need any be told when a body
// goes: they are only reviewed too early. If a review finds that a meeting has come:
//
//   - Of two ships, the one under review lands.
//   - An obstacle has the ship reviewed.
//   - A ship that has met an obstacle looks at the cells themselves. It lands if any is within [clearance]. Otherwise it
//     is on watch: it is reviewed again before the nearest could get that close at the speed of light. Only a landing
//     makes cells appear faster, so that has the ships on watch around it reviewed.
//
// Looking at the cells is what stops one landing from bringing down the whole stream behind it.
//
// # Why it is quick
//
// Bodies with one velocity never meet, and stand still in a frame that moves with them. In that frame a body of another
// velocity runs along a straight line. So for each other velocity they are sorted into lanes along that line, and
// a lane into a queue. A first meeting takes one search in each of the few lanes that a box overlaps, whether the
// streams cross, meet head on, or pass side by side.
//
//	          lane ─────■────■──■───────■──
//	□ ──→     lane ───────────■─────■──────     the first of this queue that is ahead
//	          lane ──■──■──────────────■───
package ships
