package systems

import "github.com/farfield-engine/farfield/protocol"

// messages has a value of each type that can go to another region in an interface, and
// so in a cluster to another machine. They hold no function, channel or instance.
func messages() []any {
	return []any{
		&protocol.Note{}, &Act{}, &Steer{}, &Revalidate{},
		&carry{}, &usher{}, &operate{}, &opening{}, &passage{}, deed{}, &christen{}, &calling{},
		&peek{}, &glimpse{}, &claimSeat{}, &seated{}, &sitting{},
		&baked{}, &validated{}, &likeness{},
		&stir{}, &restir{}, &telling{}, &offering{}, &sending{}, apology{}, settlement{},
	}
}
