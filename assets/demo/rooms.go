package demo

// The sketches indoors, which are entered in the middle of their last row.
// interior.go gives the letters their meanings. Here a full stop is not floor.
//
//	,  floor   r  rug     H  hearth   B  bed     T  table    o  stool    C  counter
//	W  work    a  shelf   t  tool     d  dresser s  stores   p  plant    c  chest
//	g  goods   v  people  k  cat      e  hen     I  pillar   U  statue   f  brazier
//	u  urn     x  rubble  $  treasure
var rooms = map[kind][]*sketch{
	hut: {
		draw(`
			_c,H_,W_a
			B,,,,,,,,
			,,,rrr,v,
			T_,rrr,,t
			oo,,,,g,s`),
		draw(`
			aW_,H_,d_
			,,,,,,,,B
			t,,rrr,,,
			,v,rrr,,c
			sg,,,,k,p`),
	},
	house: {
		draw(`
			_d,cH_,aaW_,a
			B,,,,,,,,,,,,
			,,,,,rrr,,v,t
			,T_,,rrr,,,,,
			,oo,,rrr,,C_,
			p,,k,,,,,g,,s`),
		draw(`
			......a,W_,aa
			......,,,,,,,
			......t,,v,,s
			_c,H_,,,,,,,s
			B,,,,rrr,,,,,
			,,,,,rrr,T_,,
			d,,,,rrr,oo,,
			p,g,,,,,,,,,p`),
		draw(`
			aW_,a...d,c,_
			,,,,,...,,,,B
			,v,,t...,rr,,
			,,,,,H_,,rr,,
			s,,,,,,,,,,,p
			s,T_,rrr,,k,,
			g,oo,rrr,,,,,`),
	},
	inn: {draw(`
		aaW_,s,,H_,,p,d,_,_
		,v,,,,,,,,,,,,,,B,B
		C_C_,,,rrrrr,,,,,,,
		o,o,,,,rrrrr,,T_,,c
		,,,,,k,rrrrr,,oo,,,
		,T_,,,,,,,,,,,,,v,,
		,oo,,T_,,,,,T_,,,,t
		p,,,,oo,,,,,oo,g,tt`)},
	postOffice: {draw(`
		aaa,W_,aaa,c,
		,,,,,,,,,v,,,
		t,,C_C_C_,,,t
		tt,,,,,,,,,,s
		,,,,,rrr,,,,,
		o,g,,rrr,,,,p`)},
	tower: {draw(`
		..aW_,a..
		.,,,,,,,.
		t,,rrr,,_
		,,,rrr,,B
		,v,rrr,,,
		.g,,,,,c.
		..,,,,,..`)},
	mill: {draw(`
		as,,,,,ca
		a,,,W_,,a
		,,,,,,,,,
		t,v,,,k,s
		tt,,,,g,s`)},
	barn: {draw(`
		t,t,aa,W_,c,s
		,,,,,,,,,,,,s
		t,,e,,,,,,,,,
		,,,,,,,,e,,t,
		s,g,,,,,,,,,,`)},
	vault: {
		draw(`
			.......U,f,$,f,U.......
			.......,,,,,,,,,.......
			.......,,,rrr,,x.......
			.......u,,rrr,,u.......
			..........rrr..........
			..........rrr..........
			..........rrr..........
			u,U,u..f,,rrr,,f..u,,uu
			,,,,,..,,,rrr,,,..,,,,,
			,g,,,,,,I,rrr,I,,,,,x,,
			x,,,,,,,,,rrr,,,,,,,,g,
			u,,,,..,,,rrr,,,..,,,,u
			.......,I,rrr,I,.......
			.......x,,,,,,,u.......
			..........,,,..........
			..........,,,..........`),
		draw(`
			U,$,U.....u,f,,,U,,,f,u
			,,,,,.....,,,,,,,,,,,,,
			f,,,,,,,,,,,I,,x,,I,,,,
			,,x,,,,,,,,,,,,,,,,,,g,
			u,,,u.....,,,,,,,,,,,,,
			...................,,..
			...................,,..
			...................,,..
			u,,u....f,,U,,f..,,,,,u
			,g,,,,,,,,,,,,,,,,,,x,,
			,,,x,,,,,I,,,I,,,,,,,,,
			uu,,....,,,,,,,..u,,,,u
			........x,,,,,,........
			..........,,,..........
			..........,,,..........`),
	},
}
