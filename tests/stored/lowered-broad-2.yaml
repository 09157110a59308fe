format: 2
features: ipa
transcription: {spaces: segments}
constraints:
  - {pattern: "[+syllabic][+consonantal]", weight: 1.5}
  - {pattern: "# [+strident]", weight: 0.75}
  - {pattern: "{β̞} [+syllabic]", weight: 0.25}
