format: 1
features: own-1.csv
constraints:
  - {pattern: "{t}{a}", weight: 1}
  - {pattern: "{ˈi} #", weight: 2}
