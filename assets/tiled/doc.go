// Package tiled reads the orthogonal maps and worlds of the Tiled editor.
//
// A [Loader] turns a file into a [Map], which has three parts: a picture (see
// package picture), a solid bit for each tile, and objects. The picture and the
// solids are already cut into cells. A [World] lists maps and their places
// without reading them, and [Loader.MapAt] reads one onto the world's cells.
//
// docs/maps.md has the rules for collision and levels, and the limits.
package tiled
