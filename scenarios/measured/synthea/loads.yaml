# Single CSV files of 2 KiB to 2.3 GiB copied into heaps, and three tables of each data set tidied by SELECT INTO.
# Measured by HVTom, 2025: HVTom/DWaaS-Benchmark-2025, on GitHub. The level is inferred from the price that it uses.
name: Synthea loads
include: tables.yaml

workloads:
  tiny:
    steps:
      - name: allergies
        load: {into: tiny_allergies, rows: 100, format: csv, files: 1, total_size: 0.017MiB}
      - name: careplans
        load: {into: tiny_careplans, rows: 437, format: csv, files: 1, total_size: 0.083MiB}
      - name: claims
        load: {into: tiny_claims, rows: 11973, format: csv, files: 1, total_size: 4.110MiB}
      - name: claims_transactions
        load: {into: tiny_claims_transactions, rows: 111049, format: csv, files: 1, total_size: 49.763MiB}
      - name: conditions
        load: {into: tiny_conditions, rows: 4428, format: csv, files: 1, total_size: 0.650MiB}
      - name: devices
        load: {into: tiny_devices, rows: 732, format: csv, files: 1, total_size: 0.144MiB}
      - name: encounters
        load: {into: tiny_encounters, rows: 6621, format: csv, files: 1, total_size: 1.981MiB}
      - name: imaging_studies
        load: {into: tiny_imaging_studies, rows: 913, format: csv, files: 1, total_size: 0.327MiB}
      - name: immunizations
        load: {into: tiny_immunizations, rows: 1564, format: csv, files: 1, total_size: 0.217MiB}
      - name: medications
        load: {into: tiny_medications, rows: 5352, format: csv, files: 1, total_size: 1.286MiB}
      - name: observations
        load: {into: tiny_observations, rows: 96124, format: csv, files: 1, total_size: 15.708MiB}
      - name: organizations
        load: {into: tiny_organizations, rows: 283, format: csv, files: 1, total_size: 0.042MiB}
      - name: patients
        load: {into: tiny_patients, rows: 116, format: csv, files: 1, total_size: 0.032MiB}
      - name: payer_transitions
        load: {into: tiny_payer_transitions, rows: 1158, format: csv, files: 1, total_size: 0.177MiB}
      - name: payers
        load: {into: tiny_payers, rows: 10, format: csv, files: 1, total_size: 0.002MiB}
      - name: procedures
        load: {into: tiny_procedures, rows: 20252, format: csv, files: 1, total_size: 3.816MiB}
      - name: providers
        load: {into: tiny_providers, rows: 283, format: csv, files: 1, total_size: 0.052MiB}
      - name: supplies
        load: {into: tiny_supplies, rows: 3603, format: csv, files: 1, total_size: 0.493MiB}
      - name: tidy_patients
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9, TRIM(c10) c10
          INTO tiny_tidy_patients FROM tiny_patients WHERE c1 IS NOT NULL
      - name: tidy_medications
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9
          INTO tiny_tidy_medications FROM tiny_medications WHERE c1 IS NOT NULL
      - name: tidy_procedures
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8
          INTO tiny_tidy_procedures FROM tiny_procedures WHERE c1 IS NOT NULL
  small:
    at: 1d
    steps:
      - name: allergies
        load: {into: small_allergies, rows: 5417, format: csv, files: 1, total_size: 0.586MiB}
      - name: careplans
        load: {into: small_careplans, rows: 37715, format: csv, files: 1, total_size: 7.085MiB}
      - name: conditions
        load: {into: small_conditions, rows: 114544, format: csv, files: 1, total_size: 13.052MiB}
      - name: devices
        load: {into: small_devices, rows: 2360, format: csv, files: 1, total_size: 0.482MiB}
      - name: encounters
        load: {into: small_encounters, rows: 321528, format: csv, files: 1, total_size: 89.401MiB}
      - name: imaging_studies
        load: {into: small_imaging_studies, rows: 4504, format: csv, files: 1, total_size: 1.020MiB}
      - name: immunizations
        load: {into: small_immunizations, rows: 16481, format: csv, files: 1, total_size: 2.206MiB}
      - name: medications
        load: {into: small_medications, rows: 431262, format: csv, files: 1, total_size: 100.428MiB}
      - name: observations
        load: {into: small_observations, rows: 1659750, format: csv, files: 1, total_size: 244.976MiB}
      - name: organizations
        load: {into: small_organizations, rows: 5499, format: csv, files: 1, total_size: 0.760MiB}
      - name: patients
        load: {into: small_patients, rows: 12352, format: csv, files: 1, total_size: 3.118MiB}
      - name: payer_transitions
        load: {into: small_payer_transitions, rows: 41392, format: csv, files: 1, total_size: 3.894MiB}
      - name: payers
        load: {into: small_payers, rows: 10, format: csv, files: 1, total_size: 0.002MiB}
      - name: procedures
        load: {into: small_procedures, rows: 100427, format: csv, files: 1, total_size: 15.559MiB}
      - name: providers
        load: {into: small_providers, rows: 31764, format: csv, files: 1, total_size: 5.648MiB}
      - name: supplies
        load: {into: small_supplies, rows: 143110, format: csv, files: 1, total_size: 20.092MiB}
      - name: tidy_patients
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9, TRIM(c10) c10
          INTO small_tidy_patients FROM small_patients WHERE c1 IS NOT NULL
      - name: tidy_medications
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9
          INTO small_tidy_medications FROM small_medications WHERE c1 IS NOT NULL
      - name: tidy_procedures
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8
          INTO small_tidy_procedures FROM small_procedures WHERE c1 IS NOT NULL
  medium:
    at: 2d
    steps:
      - name: allergies
        load: {into: medium_allergies, rows: 2111, format: csv, files: 1, total_size: 0.352MiB}
      - name: careplans
        load: {into: medium_careplans, rows: 5875, format: csv, files: 1, total_size: 1.108MiB}
      - name: claims
        load: {into: medium_claims, rows: 159848, format: csv, files: 1, total_size: 55.077MiB}
      - name: claims_transactions
        load: {into: medium_claims_transactions, rows: 1319937, format: csv, files: 1, total_size: 589.805MiB}
      - name: conditions
        load: {into: medium_conditions, rows: 55599, format: csv, files: 1, total_size: 7.455MiB}
      - name: devices
        load: {into: medium_devices, rows: 8315, format: csv, files: 1, total_size: 1.634MiB}
      - name: encounters
        load: {into: medium_encounters, rows: 86474, format: csv, files: 1, total_size: 25.961MiB}
      - name: imaging_studies
        load: {into: medium_imaging_studies, rows: 176994, format: csv, files: 1, total_size: 56.698MiB}
      - name: immunizations
        load: {into: medium_immunizations, rows: 18088, format: csv, files: 1, total_size: 2.487MiB}
      - name: medications
        load: {into: medium_medications, rows: 73374, format: csv, files: 1, total_size: 17.520MiB}
      - name: observations
        load: {into: medium_observations, rows: 987416, format: csv, files: 1, total_size: 161.872MiB}
      - name: organizations
        load: {into: medium_organizations, rows: 974, format: csv, files: 1, total_size: 0.146MiB}
      - name: patients
        load: {into: medium_patients, rows: 2298, format: csv, files: 1, total_size: 0.637MiB}
      - name: payer_transitions
        load: {into: medium_payer_transitions, rows: 12725, format: csv, files: 1, total_size: 1.951MiB}
      - name: payers
        load: {into: medium_payers, rows: 10, format: csv, files: 1, total_size: 0.002MiB}
      - name: procedures
        load: {into: medium_procedures, rows: 210963, format: csv, files: 1, total_size: 37.296MiB}
      - name: providers
        load: {into: medium_providers, rows: 974, format: csv, files: 1, total_size: 0.178MiB}
      - name: supplies
        load: {into: medium_supplies, rows: 37556, format: csv, files: 1, total_size: 5.148MiB}
      - name: tidy_patients
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9, TRIM(c10) c10
          INTO medium_tidy_patients FROM medium_patients WHERE c1 IS NOT NULL
      - name: tidy_medications
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9
          INTO medium_tidy_medications FROM medium_medications WHERE c1 IS NOT NULL
      - name: tidy_procedures
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8
          INTO medium_tidy_procedures FROM medium_procedures WHERE c1 IS NOT NULL
  large:
    at: 3d
    steps:
      - name: allergies
        load: {into: large_allergies, rows: 51592, format: csv, files: 1, total_size: 5.577MiB}
      - name: careplans
        load: {into: large_careplans, rows: 377726, format: csv, files: 1, total_size: 70.993MiB}
      - name: conditions
        load: {into: large_conditions, rows: 1143900, format: csv, files: 1, total_size: 130.342MiB}
      - name: devices
        load: {into: large_devices, rows: 23694, format: csv, files: 1, total_size: 4.839MiB}
      - name: encounters
        load: {into: large_encounters, rows: 3188675, format: csv, files: 1, total_size: 886.676MiB}
      - name: imaging_studies
        load: {into: large_imaging_studies, rows: 45609, format: csv, files: 1, total_size: 10.343MiB}
      - name: immunizations
        load: {into: large_immunizations, rows: 168160, format: csv, files: 1, total_size: 22.440MiB}
      - name: medications
        load: {into: large_medications, rows: 4227723, format: csv, files: 1, total_size: 985.955MiB}
      - name: observations
        load: {into: large_observations, rows: 16219969, format: csv, files: 1, total_size: 2392.374MiB}
      - name: organizations
        load: {into: large_organizations, rows: 9175, format: csv, files: 1, total_size: 1.271MiB}
      - name: patients
        load: {into: large_patients, rows: 124150, format: csv, files: 1, total_size: 31.308MiB}
      - name: payer_transitions
        load: {into: large_payer_transitions, rows: 409553, format: csv, files: 1, total_size: 38.537MiB}
      - name: payers
        load: {into: large_payers, rows: 10, format: csv, files: 1, total_size: 0.002MiB}
      - name: procedures
        load: {into: large_procedures, rows: 979564, format: csv, files: 1, total_size: 152.026MiB}
      - name: providers
        load: {into: large_providers, rows: 60534, format: csv, files: 1, total_size: 10.775MiB}
      - name: supplies
        load: {into: large_supplies, rows: 1389858, format: csv, files: 1, total_size: 195.128MiB}
      - name: tidy_patients
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9, TRIM(c10) c10
          INTO large_tidy_patients FROM large_patients WHERE c1 IS NOT NULL
      - name: tidy_medications
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8, TRIM(c9) c9
          INTO large_tidy_medications FROM large_medications WHERE c1 IS NOT NULL
      - name: tidy_procedures
        sql: |
          SELECT TRIM(c1) c1, TRIM(c2) c2, TRIM(c3) c3, TRIM(c4) c4, TRIM(c5) c5, TRIM(c6) c6, TRIM(c7) c7,
                 TRIM(c8) c8
          INTO large_tidy_procedures FROM large_procedures WHERE c1 IS NOT NULL
