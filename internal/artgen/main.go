// Artgen draws the demo's art into a content folder. Run it with
//
//	go generate ./assets/demo
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets/art"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: artgen CONTENT-FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "artgen:", err)
		os.Exit(1)
	}
}

func drawAll() *sheet {
	s := &sheet{}
	addGround(s)
	addTrees(s)
	addPlants(s)
	addUndergrowth(s)
	addRocks(s)
	addFarming(s)
	addBuildings(s)
	addClayHouses(s)
	addWindmill(s)
	addTower(s)
	addRuins(s)
	addCaves(s)
	addStructures(s)
	addProps(s)
	addRooms(s)
	addFurniture(s)
	addWorkshops(s)
	addBelongings(s)
	addItems(s)
	addCreatures(s)
	addPlaceholder(s)
	addGarmentIcons(s)
	addAttachments(s)
	addTailoring(s)
	addEmblems(s)
	return s
}

func write(folder string) error {
	pixels, description := drawAll().pack()
	text, err := describe(description)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, pixels); err != nil {
		return err
	}
	sheetPath := filepath.Join(folder, art.SheetPath)
	if err := os.MkdirAll(filepath.Dir(sheetPath), 0o755); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(sheetPath, encoded.Bytes(), 0o644),
		os.WriteFile(filepath.Join(folder, art.DescriptionPath), text, 0o644),
		writeAvatar(folder),
	)
}
