# The empty heaps of HVTom's Synthea loads (2025, HVTom/DWaaS-Benchmark-2025, on GitHub).
#
# Every column is nvarchar(4000). Their numbers are assumed, after two versions of Synthea's export: a later one
# for tiny and medium, and an earlier one for small and large. A table's columns share equally the bytes of a line
# of its larger file, less the separators.
name: Synthea tables
pool: {level: DW100c}

tables:
  medium_allergies:
    <<: &empty {rows: 0, index: heap}
    columns: {c1: &c {type: nvarchar(4000), avg_length: 10.7}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c}
  tiny_allergies: {like: medium_allergies}
  medium_careplans:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 21.0}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c}
  tiny_careplans: {like: medium_careplans}
  medium_claims:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 10.7}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c, c22: *c, c23: *c, c24: *c, c25: *c, c26: *c, c27: *c, c28: *c, c29: *c,
              c30: *c, c31: *c}
  tiny_claims: {like: medium_claims}
  medium_claims_transactions:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 13.2}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c, c22: *c, c23: *c, c24: *c, c25: *c, c26: *c, c27: *c, c28: *c, c29: *c,
              c30: *c, c31: *c, c32: *c, c33: *c}
  tiny_claims_transactions: {like: medium_claims_transactions}
  medium_conditions:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 19.1}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c}
  tiny_conditions: {like: medium_conditions}
  medium_devices:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 28.4}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c}
  tiny_devices: {like: medium_devices}
  medium_encounters:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 20.0}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c}
  tiny_encounters: {like: medium_encounters}
  medium_imaging_studies:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 24.8}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c}
  tiny_imaging_studies: {like: medium_imaging_studies}
  medium_immunizations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 23.0}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  tiny_immunizations: {like: medium_immunizations}
  medium_medications:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.3}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c}
  tiny_medications: {like: medium_medications}
  medium_observations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.1}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c}
  tiny_observations: {like: medium_observations}
  medium_organizations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 13.3}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c}
  tiny_organizations: {like: medium_organizations}
  medium_patients:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 9.4}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c, c22: *c, c23: *c, c24: *c, c25: *c, c26: *c, c27: *c, c28: *c}
  tiny_patients: {like: medium_patients}
  medium_payer_transitions:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 19.1}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c}
  tiny_payer_transitions: {like: medium_payer_transitions}
  medium_payers:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 8.5}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c, c22: *c}
  tiny_payers: {like: medium_payers}
  medium_procedures:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 17.5}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c}
  tiny_procedures: {like: medium_procedures}
  medium_providers:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 13.7}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c}
  tiny_providers: {like: medium_providers}
  medium_supplies:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 23.0}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  tiny_supplies: {like: medium_supplies}
  large_allergies:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 17.9}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  small_allergies: {like: large_allergies}
  large_careplans:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 20.9}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c}
  small_careplans: {like: large_careplans}
  large_conditions:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.9}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  small_conditions: {like: large_conditions}
  large_devices:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 29.6}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c}
  small_devices: {like: large_devices}
  large_encounters:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.4}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c}
  small_encounters: {like: large_encounters}
  large_imaging_studies:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 22.8}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c}
  small_imaging_studies: {like: large_imaging_studies}
  large_immunizations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 22.3}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  small_immunizations: {like: large_immunizations}
  large_medications:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 17.8}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c}
  small_medications: {like: large_medications}
  large_observations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.3}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c}
  small_observations: {like: large_observations}
  large_organizations:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 12.2}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c}
  small_organizations: {like: large_organizations}
  large_patients:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 9.6}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c, c22: *c, c23: *c, c24: *c, c25: *c}
  small_patients: {like: large_patients}
  large_payer_transitions:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 18.7}, c2: *c, c3: *c, c4: *c, c5: *c}
  small_payer_transitions: {like: large_payer_transitions}
  large_payers:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 9.0}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c, c13: *c, c14: *c, c15: *c, c16: *c, c17: *c, c18: *c,
              c19: *c, c20: *c, c21: *c}
  small_payers: {like: large_payers}
  large_procedures:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 19.3}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c}
  small_procedures: {like: large_procedures}
  large_providers:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 14.6}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c, c7: *c,
              c8: *c, c9: *c, c10: *c, c11: *c, c12: *c}
  small_providers: {like: large_providers}
  large_supplies:
    <<: *empty
    columns: {c1: &c {type: nvarchar(4000), avg_length: 23.5}, c2: *c, c3: *c, c4: *c, c5: *c, c6: *c}
  small_supplies: {like: large_supplies}
