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
    columns: {c1: &t1 {type: nvarchar(4000), avg_length: 10.7}, c2: *t1, c3: *t1, c4: *t1, c5: *t1, c6: *t1, c7: *t1,
              c8: *t1, c9: *t1, c10: *t1, c11: *t1, c12: *t1, c13: *t1, c14: *t1, c15: *t1}
  tiny_allergies: {like: medium_allergies}
  medium_careplans:
    <<: *empty
    columns: {c1: &t2 {type: nvarchar(4000), avg_length: 21.0}, c2: *t2, c3: *t2, c4: *t2, c5: *t2, c6: *t2, c7: *t2,
              c8: *t2, c9: *t2}
  tiny_careplans: {like: medium_careplans}
  medium_claims:
    <<: *empty
    columns: {c1: &t3 {type: nvarchar(4000), avg_length: 10.7}, c2: *t3, c3: *t3, c4: *t3, c5: *t3, c6: *t3, c7: *t3,
              c8: *t3, c9: *t3, c10: *t3, c11: *t3, c12: *t3, c13: *t3, c14: *t3, c15: *t3, c16: *t3, c17: *t3, c18: *t3,
              c19: *t3, c20: *t3, c21: *t3, c22: *t3, c23: *t3, c24: *t3, c25: *t3, c26: *t3, c27: *t3, c28: *t3, c29: *t3,
              c30: *t3, c31: *t3}
  tiny_claims: {like: medium_claims}
  medium_claims_transactions:
    <<: *empty
    columns: {c1: &t4 {type: nvarchar(4000), avg_length: 13.2}, c2: *t4, c3: *t4, c4: *t4, c5: *t4, c6: *t4, c7: *t4,
              c8: *t4, c9: *t4, c10: *t4, c11: *t4, c12: *t4, c13: *t4, c14: *t4, c15: *t4, c16: *t4, c17: *t4, c18: *t4,
              c19: *t4, c20: *t4, c21: *t4, c22: *t4, c23: *t4, c24: *t4, c25: *t4, c26: *t4, c27: *t4, c28: *t4, c29: *t4,
              c30: *t4, c31: *t4, c32: *t4, c33: *t4}
  tiny_claims_transactions: {like: medium_claims_transactions}
  medium_conditions:
    <<: *empty
    columns: {c1: &t5 {type: nvarchar(4000), avg_length: 19.1}, c2: *t5, c3: *t5, c4: *t5, c5: *t5, c6: *t5, c7: *t5}
  tiny_conditions: {like: medium_conditions}
  medium_devices:
    <<: *empty
    columns: {c1: &t6 {type: nvarchar(4000), avg_length: 28.4}, c2: *t6, c3: *t6, c4: *t6, c5: *t6, c6: *t6, c7: *t6}
  tiny_devices: {like: medium_devices}
  medium_encounters:
    <<: *empty
    columns: {c1: &t7 {type: nvarchar(4000), avg_length: 20.0}, c2: *t7, c3: *t7, c4: *t7, c5: *t7, c6: *t7, c7: *t7,
              c8: *t7, c9: *t7, c10: *t7, c11: *t7, c12: *t7, c13: *t7, c14: *t7, c15: *t7}
  tiny_encounters: {like: medium_encounters}
  medium_imaging_studies:
    <<: *empty
    columns: {c1: &t8 {type: nvarchar(4000), avg_length: 24.8}, c2: *t8, c3: *t8, c4: *t8, c5: *t8, c6: *t8, c7: *t8,
              c8: *t8, c9: *t8, c10: *t8, c11: *t8, c12: *t8, c13: *t8}
  tiny_imaging_studies: {like: medium_imaging_studies}
  medium_immunizations:
    <<: *empty
    columns: {c1: &t9 {type: nvarchar(4000), avg_length: 23.0}, c2: *t9, c3: *t9, c4: *t9, c5: *t9, c6: *t9}
  tiny_immunizations: {like: medium_immunizations}
  medium_medications:
    <<: *empty
    columns: {c1: &t10 {type: nvarchar(4000), avg_length: 18.3}, c2: *t10, c3: *t10, c4: *t10, c5: *t10, c6: *t10, c7: *t10,
              c8: *t10, c9: *t10, c10: *t10, c11: *t10, c12: *t10, c13: *t10}
  tiny_medications: {like: medium_medications}
  medium_observations:
    <<: *empty
    columns: {c1: &t11 {type: nvarchar(4000), avg_length: 18.1}, c2: *t11, c3: *t11, c4: *t11, c5: *t11, c6: *t11, c7: *t11,
              c8: *t11, c9: *t11}
  tiny_observations: {like: medium_observations}
  medium_organizations:
    <<: *empty
    columns: {c1: &t12 {type: nvarchar(4000), avg_length: 13.3}, c2: *t12, c3: *t12, c4: *t12, c5: *t12, c6: *t12, c7: *t12,
              c8: *t12, c9: *t12, c10: *t12, c11: *t12}
  tiny_organizations: {like: medium_organizations}
  medium_patients:
    <<: *empty
    columns: {c1: &t13 {type: nvarchar(4000), avg_length: 9.4}, c2: *t13, c3: *t13, c4: *t13, c5: *t13, c6: *t13, c7: *t13,
              c8: *t13, c9: *t13, c10: *t13, c11: *t13, c12: *t13, c13: *t13, c14: *t13, c15: *t13, c16: *t13, c17: *t13, c18: *t13,
              c19: *t13, c20: *t13, c21: *t13, c22: *t13, c23: *t13, c24: *t13, c25: *t13, c26: *t13, c27: *t13, c28: *t13}
  tiny_patients: {like: medium_patients}
  medium_payer_transitions:
    <<: *empty
    columns: {c1: &t14 {type: nvarchar(4000), avg_length: 19.1}, c2: *t14, c3: *t14, c4: *t14, c5: *t14, c6: *t14, c7: *t14,
              c8: *t14}
  tiny_payer_transitions: {like: medium_payer_transitions}
  medium_payers:
    <<: *empty
    columns: {c1: &t15 {type: nvarchar(4000), avg_length: 8.5}, c2: *t15, c3: *t15, c4: *t15, c5: *t15, c6: *t15, c7: *t15,
              c8: *t15, c9: *t15, c10: *t15, c11: *t15, c12: *t15, c13: *t15, c14: *t15, c15: *t15, c16: *t15, c17: *t15, c18: *t15,
              c19: *t15, c20: *t15, c21: *t15, c22: *t15}
  tiny_payers: {like: medium_payers}
  medium_procedures:
    <<: *empty
    columns: {c1: &t16 {type: nvarchar(4000), avg_length: 17.5}, c2: *t16, c3: *t16, c4: *t16, c5: *t16, c6: *t16, c7: *t16,
              c8: *t16, c9: *t16, c10: *t16}
  tiny_procedures: {like: medium_procedures}
  medium_providers:
    <<: *empty
    columns: {c1: &t17 {type: nvarchar(4000), avg_length: 13.7}, c2: *t17, c3: *t17, c4: *t17, c5: *t17, c6: *t17, c7: *t17,
              c8: *t17, c9: *t17, c10: *t17, c11: *t17, c12: *t17, c13: *t17}
  tiny_providers: {like: medium_providers}
  medium_supplies:
    <<: *empty
    columns: {c1: &t18 {type: nvarchar(4000), avg_length: 23.0}, c2: *t18, c3: *t18, c4: *t18, c5: *t18, c6: *t18}
  tiny_supplies: {like: medium_supplies}
  large_allergies:
    <<: *empty
    columns: {c1: &t19 {type: nvarchar(4000), avg_length: 17.9}, c2: *t19, c3: *t19, c4: *t19, c5: *t19, c6: *t19}
  small_allergies: {like: large_allergies}
  large_careplans:
    <<: *empty
    columns: {c1: &t20 {type: nvarchar(4000), avg_length: 20.9}, c2: *t20, c3: *t20, c4: *t20, c5: *t20, c6: *t20, c7: *t20,
              c8: *t20, c9: *t20}
  small_careplans: {like: large_careplans}
  large_conditions:
    <<: *empty
    columns: {c1: &t21 {type: nvarchar(4000), avg_length: 18.9}, c2: *t21, c3: *t21, c4: *t21, c5: *t21, c6: *t21}
  small_conditions: {like: large_conditions}
  large_devices:
    <<: *empty
    columns: {c1: &t22 {type: nvarchar(4000), avg_length: 29.6}, c2: *t22, c3: *t22, c4: *t22, c5: *t22, c6: *t22, c7: *t22}
  small_devices: {like: large_devices}
  large_encounters:
    <<: *empty
    columns: {c1: &t23 {type: nvarchar(4000), avg_length: 18.4}, c2: *t23, c3: *t23, c4: *t23, c5: *t23, c6: *t23, c7: *t23,
              c8: *t23, c9: *t23, c10: *t23, c11: *t23, c12: *t23, c13: *t23, c14: *t23, c15: *t23}
  small_encounters: {like: large_encounters}
  large_imaging_studies:
    <<: *empty
    columns: {c1: &t24 {type: nvarchar(4000), avg_length: 22.8}, c2: *t24, c3: *t24, c4: *t24, c5: *t24, c6: *t24, c7: *t24,
              c8: *t24, c9: *t24, c10: *t24}
  small_imaging_studies: {like: large_imaging_studies}
  large_immunizations:
    <<: *empty
    columns: {c1: &t25 {type: nvarchar(4000), avg_length: 22.3}, c2: *t25, c3: *t25, c4: *t25, c5: *t25, c6: *t25}
  small_immunizations: {like: large_immunizations}
  large_medications:
    <<: *empty
    columns: {c1: &t26 {type: nvarchar(4000), avg_length: 17.8}, c2: *t26, c3: *t26, c4: *t26, c5: *t26, c6: *t26, c7: *t26,
              c8: *t26, c9: *t26, c10: *t26, c11: *t26, c12: *t26, c13: *t26}
  small_medications: {like: large_medications}
  large_observations:
    <<: *empty
    columns: {c1: &t27 {type: nvarchar(4000), avg_length: 18.3}, c2: *t27, c3: *t27, c4: *t27, c5: *t27, c6: *t27, c7: *t27,
              c8: *t27}
  small_observations: {like: large_observations}
  large_organizations:
    <<: *empty
    columns: {c1: &t28 {type: nvarchar(4000), avg_length: 12.2}, c2: *t28, c3: *t28, c4: *t28, c5: *t28, c6: *t28, c7: *t28,
              c8: *t28, c9: *t28, c10: *t28, c11: *t28}
  small_organizations: {like: large_organizations}
  large_patients:
    <<: *empty
    columns: {c1: &t29 {type: nvarchar(4000), avg_length: 9.6}, c2: *t29, c3: *t29, c4: *t29, c5: *t29, c6: *t29, c7: *t29,
              c8: *t29, c9: *t29, c10: *t29, c11: *t29, c12: *t29, c13: *t29, c14: *t29, c15: *t29, c16: *t29, c17: *t29, c18: *t29,
              c19: *t29, c20: *t29, c21: *t29, c22: *t29, c23: *t29, c24: *t29, c25: *t29}
  small_patients: {like: large_patients}
  large_payer_transitions:
    <<: *empty
    columns: {c1: &t30 {type: nvarchar(4000), avg_length: 18.7}, c2: *t30, c3: *t30, c4: *t30, c5: *t30}
  small_payer_transitions: {like: large_payer_transitions}
  large_payers:
    <<: *empty
    columns: {c1: &t31 {type: nvarchar(4000), avg_length: 9.0}, c2: *t31, c3: *t31, c4: *t31, c5: *t31, c6: *t31, c7: *t31,
              c8: *t31, c9: *t31, c10: *t31, c11: *t31, c12: *t31, c13: *t31, c14: *t31, c15: *t31, c16: *t31, c17: *t31, c18: *t31,
              c19: *t31, c20: *t31, c21: *t31}
  small_payers: {like: large_payers}
  large_procedures:
    <<: *empty
    columns: {c1: &t32 {type: nvarchar(4000), avg_length: 19.3}, c2: *t32, c3: *t32, c4: *t32, c5: *t32, c6: *t32, c7: *t32,
              c8: *t32}
  small_procedures: {like: large_procedures}
  large_providers:
    <<: *empty
    columns: {c1: &t33 {type: nvarchar(4000), avg_length: 14.6}, c2: *t33, c3: *t33, c4: *t33, c5: *t33, c6: *t33, c7: *t33,
              c8: *t33, c9: *t33, c10: *t33, c11: *t33, c12: *t33}
  small_providers: {like: large_providers}
  large_supplies:
    <<: *empty
    columns: {c1: &t34 {type: nvarchar(4000), avg_length: 23.5}, c2: *t34, c3: *t34, c4: *t34, c5: *t34, c6: *t34}
  small_supplies: {like: large_supplies}
