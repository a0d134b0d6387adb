package world_test

import (
	"maps"
	"testing"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

const roundTicks = 4 * tick.PerSecond

func remote(i int) grid.Spot { return at(float64(4000*i), 4000) }

// endRounds lets the nodes lose interest in each other, and then has no round of news end.
func (b border) endRounds() {
	b.roundless = true
	b.step(tick.PerSecond + 5)
}

func farNewsWaits(_ *testing.T, b border) {
	b.endRounds()
	packets := b.sender.packets
	for i := range 5 {
		b.sender.claim(remote(i))
	}
	equal(b.heir.rig, "packets before the round", b.sender.packets-packets, 0)
	b.roundless = false
	b.until("the others know", func() bool { return b.heir.OtherOwner(remote(4).Cell().Region()) == b.sender.id })
	equal(b.heir.rig, "packets to the two others", b.sender.packets-packets, 2)
}

func nearNewsGoes(_ *testing.T, b border) {
	b.endRounds()
	beside := remote(1)
	beside.Pos.X += grid.RegionCells * grid.CellTiles
	b.sender.claim(remote(1))
	b.heir.claim(beside)
	b.until("they know of each other", func() bool {
		return b.heir.OtherOwner(remote(1).Cell().Region()) == b.sender.id && b.sender.OtherOwner(beside.Cell().Region()) == b.heir.id
	})
	b.endRounds()
	b.sender.claim(remote(2))
	b.heir.Pin(remote(2).Cell())
	b.until("the wanted cell is at hand", func() bool { return b.heir.Solids(remote(2).Cell()) != nil })
}

// arrived is an outcome that can go to another node.
type arrived struct{}

func (arrived) Arrived(*world.Region, error) {}

func teleportReachesAThirdNode(_ *testing.T, b border) {
	home, host, owner := b.receiver, b.sender, b.heir
	avatar := home.character("ann")
	b.enter(home, avatar)
	b.until("the start's node has the avatar", func() bool { return host.region(east).Instance(avatar) != nil })
	b.endRounds()
	owner.claim(remote(1))
	host.region(east).Teleport(host.region(east).Instance(avatar), remote(1), arrived{})
	b.until("she has arrived", func() bool { return owner.region(remote(1)).Instance(avatar) != nil })
}

func invitationOutlastsOldNews(_ *testing.T, b border) {
	region := remote(1).Cell().Region()
	b.endRounds()
	// The sender wants the region only for a moment, and only the heir asks it anything.
	release := b.sender.Pin(remote(1).Cell())
	b.step(1)
	release()
	b.until("it is owned", func() bool {
		b.heir.Locate(1, func(world.Location, error) {})
		return b.heir.OtherOwner(region) == b.sender.id
	})
	b.until("it is released", func() bool { return maps.Collect(b.sender.Owners())[region].Node == 0 })
	equal(b.heir.rig, "the owner that the heir knows", b.heir.OtherOwner(region), b.sender.id)
	b.receiver.invites = b.heir.id
	b.receiver.Pin(remote(1).Cell())
	b.until("the invited node has it", func() bool { return b.heir.Cell(remote(1).Cell()) != nil })
}
