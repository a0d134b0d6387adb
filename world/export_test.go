package world

// RepeatMail makes every message that is on its way come twice, as a network might.
func (w *World) RepeatMail() { w.mail = append(w.mail, w.mail...) }
