# A second schema, which no rule of the estimator was shaped on. Once one is, replace these queries.
name: A clinic's records

tables:
  patient:
    rows: 15k
    columns:
      id: {type: int, unique: true}
      born: {type: int, from: 1930, to: 2020}
      town: {type: varchar(30), distinct: 400, zipf: 1.2}
      insurer: {type: varchar(20), distinct: 12, top: {State: 60%}, nulls: 8%}
  doctor:
    rows: 600
    columns:
      id: {type: int, unique: true}
      field: {type: varchar(20), distinct: 25, top: {General: 40%}}
      town: {type: varchar(30), references: patient.town, distinct: 60}
  encounter:
    rows: 80k
    columns:
      id: {type: int, unique: true}
      held: {type: date, from: 2022-01-01, to: 2024-12-31, follows: id}
      patient: {type: int, references: patient.id, distinct: 12k, zipf: 0.5}
      doctor: {type: int, references: doctor.id, zipf: 0.9, nulls: 5%}
      diagnosis: {type: int, distinct: 3k, zipf: 1.3}
      fee: {type: "decimal(7,2)", from: 20, to: 500, top: {20: 30%}}
  prescription:
    rows: 60k
    columns:
      encounter: {type: int, references: encounter.id, top: {0: 3%}, orphans: [0]}
      drug: {type: int, distinct: 900, zipf: 1}
      packs: {type: int, from: 1, to: 6}
  warning:
    rows: 500
    columns:
      drug: {type: int, references: prescription.drug, zipf: 0.5}
      level: {type: int, from: 1, to: 3}

workloads:
  questions:
    steps:
      - name: warned
        sql: |
          SELECT 1 FROM prescription r JOIN warning w ON w.drug = r.drug JOIN encounter e ON e.id = r.encounter
          WHERE w.level = 3 AND e.held >= '2024-01-01' GROUP BY e.doctor, r.drug
      - name: local_doctors
        sql: |
          SELECT 1 FROM patient p JOIN doctor d ON d.town = p.town
          WHERE p.born < 1950 AND d.field = 'General' GROUP BY p.id HAVING COUNT(*) >= 3
      - name: taken_together
        sql: |
          SELECT 1 FROM prescription a JOIN prescription b ON a.encounter = b.encounter
          WHERE a.encounter > 0 AND b.encounter > 0 AND a.drug <> b.drug GROUP BY a.drug, b.drug
      - name: case_mix
        sql: |
          SELECT 1 FROM encounter e LEFT JOIN doctor d ON d.id = e.doctor JOIN patient p ON p.id = e.patient
          GROUP BY d.field, p.insurer, e.diagnosis HAVING COUNT(*) >= 10
      - name: with_or_without
        sql: SELECT 1 FROM encounter e LEFT JOIN prescription r ON r.encounter = e.id WHERE e.fee > 100
      - name: nothing_prescribed
        sql: SELECT 1 FROM encounter e WHERE NOT EXISTS (SELECT 1 FROM prescription r WHERE r.encounter = e.id)
      - name: not_seen_lately
        sql: |
          SELECT 1 FROM patient p
          WHERE NOT EXISTS (SELECT 1 FROM encounter e WHERE e.patient = p.id AND e.held >= '2024-07-01')
          GROUP BY p.town, p.insurer
      - name: risky_drugs
        sql: SELECT DISTINCT r.drug FROM prescription r WHERE r.drug IN (SELECT w.drug FROM warning w)
      - {name: regulars, sql: "SELECT 1 FROM encounter GROUP BY patient, doctor HAVING COUNT(*) > 2"}
      - {name: earners, sql: "SELECT 1 FROM encounter GROUP BY doctor, YEAR(held) HAVING SUM(fee) > 20000"}
      - {name: rare, sql: SELECT 1 FROM encounter GROUP BY diagnosis HAVING COUNT(*) < 5}
      - {name: newcomers, sql: SELECT 1 FROM encounter GROUP BY patient HAVING MIN(held) >= '2023-01-01'}
      - {name: shoppers, sql: SELECT 1 FROM encounter GROUP BY patient HAVING COUNT(DISTINCT doctor) >= 15}
      - name: dearest_two
        sql: |
          WITH ranked AS (SELECT ROW_NUMBER() OVER (PARTITION BY diagnosis ORDER BY fee DESC) AS n FROM encounter)
          SELECT 1 FROM ranked WHERE n <= 2
