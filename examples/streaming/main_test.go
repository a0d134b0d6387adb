package main

func Example() {
	main()
	// Output:
	// crossed 1,000 cells within the budget: true
	// the apples are unloaded in exterior (0, 0)
	// the 3 apples are live again
}
