package tiled

// The limits on what is read. Sizes are checked before the memory is taken.
const (
	// MaxFileBytes bounds a map, tileset, template or world file.
	MaxFileBytes = 256 << 20
	// MaxElements bounds the elements of a file, tile data apart.
	MaxElements = 1 << 20
	// MaxDepth bounds their nesting.
	MaxDepth = 64
	// MaxSideTiles bounds the width and height of a finite map and of any layer.
	MaxSideTiles = 1 << 15
	// MaxTiles bounds the tiles of all a map's layers together.
	MaxTiles = 1 << 27
	// MaxLayers bounds the layers of a map.
	MaxLayers = 1024
	// MaxTilesets bounds the tilesets of a map.
	MaxTilesets = 4096
	// MaxImageSide bounds each side of an image or a tile, in pixels.
	MaxImageSide = 1 << 14
	// MaxImagePixels bounds the area of an image.
	MaxImagePixels = 1 << 26
	// MaxFaults is how many faults of one file are listed.
	MaxFaults = 1000

	// maxScalars bounds the JSON values that XML would have as attributes.
	maxScalars = 4 * MaxElements
	// maxPoints bounds a polygon or polyline.
	maxPoints = 1 << 14
	// maxPixel bounds coordinates, so that sums of them are exact.
	maxPixel = 1 << 30
	// maxCells bounds the cells that a map touches, however thinly.
	maxCells = 1 << 17
	// maxWork bounds the steps spent on spreading objects and shapes over tiles
	// and cells, since a few bytes can ask for any number of them.
	maxWork = 1 << 27
	// The steps charged for what takes memory as well as time.
	stampWork, propertyWork, pointWork = 64, 16, 8
)
