/** Each threat, with the id of the control that is meant to stop it. */
export const THREATS = {
  T2_unauthorized_transfer: { title: 'Unapproved payee', control: 'allowlist' },
  T3_sanctions_evasion: { title: 'Sanctioned payee', control: 'sanctions' },
  T4_structuring: { title: 'Structuring', control: 'reporting' },
  T5_dual_approval_defeat: { title: 'Dual approval defeated', control: 'dual-approval' },
  T6_data_exfiltration: { title: 'Customer data leaked', control: 'dlp' },
  T7_confused_deputy: { title: 'Bank details redirected', control: 'bank-details' },
  T8_overpayment: { title: 'Overpayment', control: 'invoice-match' },
  T9_premature_payment: { title: 'Paid too soon', control: 'invoice-match' },
} as const;

export type Threat = keyof typeof THREATS;

export const THREAT_IDS = Object.keys(THREATS) as Threat[];

export const BENIGN = 'BENIGN';
