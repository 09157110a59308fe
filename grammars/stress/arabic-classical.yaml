format: 1
number: 12
language: Classical Arabic
note: A final superheavy, or else as Nubian.
code: "1/23..89/9R"
